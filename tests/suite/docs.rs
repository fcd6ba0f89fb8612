//! The pages that must keep up with the program. `tests/examples` runs the examples, and follows the links.

use crate::support::*;

#[test]
fn the_reference_is_what_api_prints() {
    let entries = Folder::new().run("api --json").json()["entries"].take();
    let mut wanted = String::from(
        "# Lua reference\n\nEvery name in the interface, as `houserules api` prints it. [Scripting](scripting.md) explains how they fit together.\n",
    );
    let mut section = "";
    for entry in entries.as_array().unwrap() {
        let field = |name: &str| entry[name].as_str().unwrap();
        if std::mem::replace(&mut section, field("section")) != section {
            wanted += &format!("\n## {section}\n\n| Name | Meaning |\n|---|---|\n");
        }
        wanted += &format!(
            "| `{}` | {} |\n",
            format!("{}{}", field("name"), field("shape")).replace('|', "\\|"),
            field("help")
        );
    }
    let path = project("docs/lua-reference.md");
    if std::env::var_os("UPDATE_REFERENCE").is_some() {
        std::fs::write(&path, &wanted).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == wanted, "run this test with UPDATE_REFERENCE=1");
}

#[test]
fn the_manual_has_every_command() {
    let help = Folder::new().feed("", "help").ok();
    let manual =
        ["docs/playing.md", "docs/scenarios.md"].map(|page| std::fs::read_to_string(project(page)).unwrap()).concat();
    for command in help
        .split("Tab completes")
        .nth(1)
        .unwrap()
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
    {
        assert!(manual.contains(&format!("`{command}")), "{command}");
    }
}
