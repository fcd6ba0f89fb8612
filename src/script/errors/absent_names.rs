//! The standard names that scripts do not get. They read as nil, so that a library can test for them.

use std::cell::RefCell;

use crate::base::text;

/// Names, and what to do without them.
const ABSENT: &[(&str, &str)] = &[
    ("io os package debug collectgarbage gcinfo newproxy jit string.dump", "a script can reach nothing but the game"),
    ("load loadstring loadfile dofile module setfenv getfenv", "put the code in a file, and `require` it"),
    ("coroutine", "keep what is to happen next in `game.vars`, or use `game:ask`"),
    ("xpcall", "use `pcall`"),
    ("rawset", "assign to the key"),
    ("warn", "use `print`"),
    ("unpack", "use `table.unpack`"),
    ("bit bit32", "use the operators `&`, `|`, `~`, `<<` and `>>`"),
    ("math.randomseed", "the game's seed fixes all chance"),
    ("table.getn table.setn table.maxn", "`#list` is a list's length"),
    ("table.foreach table.foreachi", "use a `for` loop"),
    ("table.create", "use `{}`"),
    ("string.gfind", "use `string.gmatch`"),
    ("math.mod", "use `%`"),
];

/// Those that scripts have read, each with its advice, the latest last.
#[derive(Default)]
pub struct AbsentNames(RefCell<Vec<(&'static str, &'static str)>>);

impl AbsentNames {
    /// Notes that a script has read a name that is not there, and says whether it is a standard one.
    pub fn read(&self, wanted: &str) -> bool {
        let mut all = ABSENT.iter().flat_map(|(names, advice)| names.split(' ').map(move |name| (name, *advice)));
        let Some(entry) = all.find(|(name, _)| *name == wanted) else { return false };
        let mut read = self.0.borrow_mut();
        read.retain(|earlier| *earlier != entry);
        read.push(entry);
        true
    }

    /// A better message for Lua's complaint about a nil value, if that may have come of such a name.
    pub fn explain(&self, complaint: &str) -> Option<String> {
        let (_, variable) = complaint.split_once("attempt to ")?.1.split_once(" a nil value (")?;
        let (sort, name) = variable.strip_suffix("')")?.split_once(" '")?;
        let read = self.0.borrow();
        if let Some((name, advice)) = read.iter().find(|(absent, _)| absent.rsplit('.').next() == Some(name)) {
            return Some(format!("`{name}` is not available to scripts; {advice}"));
        }
        // A local may hold it under another name.
        let note =
            |(name, advice): &(&str, &str)| format!("\n`{name}` is not available to scripts, so is nil; {advice}");
        let may_be_renamed = matches!(sort, "local" | "upvalue") && !read.is_empty();
        may_be_renamed.then(|| format!("{complaint}{}", text::join(read.iter().rev().take(3).map(note), "")))
    }
}
