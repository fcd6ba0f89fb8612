//! Gives a copy of a script or scenario a name of its own, so that it can be played beside the original.

/// The text, with the new name wherever the old one is a word or a part of one, as in `NAME_length`.
pub fn renamed(text: &str, old: &str, new: &str, is_lua: bool) -> String {
    let in_code = |name: &str| name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    let spellings = [old.into(), in_code(old), old.replace('-', " ")];
    let mut changed = String::new();
    for line in text.split_inclusive('\n') {
        let mut copied = 0;
        for (start, _) in line.match_indices(old.split('-').next().unwrap_or(old)) {
            let (before, rest) = line.split_at(start);
            let Some(after) = spellings.iter().find_map(|old| rest.strip_prefix(old)) else { continue };
            // A hyphen makes another name, such as `cheap-NAME`.
            let is_in_word = before.ends_with(|letter: char| letter.is_alphanumeric() || letter == '-')
                || after.starts_with(char::is_alphanumeric);
            // The copy keeps the original's picture.
            let is_picture = after.starts_with(".svg") || after.starts_with(".png");
            if is_in_word || is_picture || start < copied {
                continue;
            }
            let is_in_text = !is_lua || before.contains("--") || before.matches('"').count() % 2 == 1;
            let is_in_code = !is_in_text || before.ends_with('_') || after.starts_with('_');
            changed += &line[copied..start];
            changed += &if is_in_code { in_code(new) } else { new.into() };
            copied = line.len() - after.len();
        }
        changed += &line[copied..];
    }
    changed
}

#[cfg(test)]
mod tests {
    use super::renamed;

    #[test]
    fn a_name_is_changed_in_text_and_in_code_but_not_within_another_word() {
        let line = r#"local big_gun = say("big-gun big-guns not-big-gun", big_gun_range) -- big-gun"#;
        let wanted = r#"local ray_2 = say("ray-2 big-guns not-big-gun", ray_2_range) -- ray-2"#;
        assert_eq!(renamed(line, "big-gun", "ray-2", true), wanted);
    }
}
