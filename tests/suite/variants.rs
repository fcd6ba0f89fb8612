use crate::support::*;

#[test]
fn a_mistake_names_its_file_line_and_key() {
    for (line, words) in [
        ("abuot = 'x'", "did you mean `about`"),
        ("with = ['nuek']", "did you mean `nuke`"),
        ("without = ['revreser']", "did you mean `reverser`"),
        ("options.credit = 3", "did you mean `credits`"),
        ("options.players = 9", "`players` must be a whole number from 2 to 6"),
        ("options.size = 'big'", "`size` must be columns by rows"),
        ("prices.nuk = 1", "did you mean `nuke`"),
        ("prices.nuke = -1", "`nuke` must be a whole number"),
        ("pieces.circel.symbol = 'o'", "did you mean `circle`"),
        ("pieces.circle.simbol = 'o'", "did you mean `symbol`"),
        ("board.map = \"..\\n.\"", "ragged"),
        ("about = “x”", "curly quotes"),
    ] {
        let said =
            Folder::with("v.toml", format!("extends = 'strategio-small'\n\n{line}\n")).run("play v.toml").failure();
        assert_has(&said, "v.toml:3");
        assert_has(&said, words);
    }
}

#[test]
fn a_variant_draws_the_map_and_changes_pieces() {
    let variant = "extends = 'stratego'\n[board]\nmap = '''\n..#\n.~.\n...'''\nregions = { red.home = 'a1-c1', blue.home = 'a3-b3' }\n[army]\nflag = 1\n[pieces.hussar]\nlike = 'scout'\nname = 'Light Horse'\nrank = 6\ncount = 1";
    Folder::with("v.toml", variant).scenario("play v.toml\nexpect pile red.army flag hussar\nplace light horse a1\nplace flag c1\nready\nrefuse place flag c3 : hole\nplace flag b3\nplace hussar a3\nready\nexpect moves 3");
}

#[test]
fn dropping_a_special_drops_what_the_parent_set_for_it() {
    Folder::with("v.toml", "extends = 'cold-war'\nwithout = ['arms-control', 'nuke']")
        .scenario("play v.toml\nrefuse buy nuke\nbuy cheap-nuke");
}

#[test]
fn the_latest_shape_of_the_board_wins() {
    let folder = Folder::with("v.toml", "extends = 'strategio-small'\nboard.size = '3x3'");
    folder.scenario(
        "play v.toml\nturn black play\nexpect moves 99\nplay v.toml --set size=2x2\nturn black play\nexpect moves 44",
    );
}
