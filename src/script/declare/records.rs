//! `record`: the files in which a game's players keep their games.

use super::reader::Reader;
use crate::base::Result;
use crate::rules::RecordFormat;

/// Each script changes only the keys that it gives.
pub fn read(reader: &Reader) -> Result<RecordFormat> {
    let mut format = RecordFormat::default();
    for (script, node) in reader.scripts.iter().filter_map(|script| Some((script, script.record?))) {
        let mut fields = node.fields()?;
        let hooks = [
            ("write", &mut format.write),
            ("game_for", &mut format.game_for),
            ("tag", &mut format.tag),
            ("read_position", &mut format.read_position),
            ("write_position", &mut format.write_position),
        ];
        for (key, hook) in hooks {
            if let Some(function) = fields.get(key) {
                *hook = Some(reader.callback(function, &script.name, key)?);
            }
        }
        if let Some(extension) = fields.get("extension") {
            format.extension = Some(extension.name()?.trim_start_matches('.').to_lowercase());
        }
        fields.finish()?;
        if format.write.is_some() != format.extension.is_some() {
            return Err(node.error("in `record`, `write` and `extension` each need the other"));
        }
    }
    Ok(format)
}
