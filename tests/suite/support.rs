use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_houserules");

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files below a folder that have this extension, in order.
pub fn files_below(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut entries: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    let found = |path: PathBuf| if path.is_dir() { files_below(&path, extension) } else { vec![path] };
    entries.into_iter().flat_map(found).filter(|path| path.extension().is_some_and(|own| own == extension)).collect()
}

/// A source file without its tests.
pub fn source(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap().split("#[cfg(test)]\nmod tests {").next().unwrap().into()
}

/// Of every bundled variant.
pub fn variant_names() -> Vec<String> {
    let listed = Folder::new().run("list --json").json()["variants"].take();
    listed.as_array().unwrap().iter().map(|variant| variant["name"].as_str().unwrap().into()).collect()
}

#[track_caller]
pub fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "expected {wanted:?} in:\n{text}");
}

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}{}", self.out, self.err);
        self.out
    }

    /// All that a failed run printed.
    #[track_caller]
    pub fn failure(self) -> String {
        assert_eq!(self.status, 1, "{}{}", self.out, self.err);
        self.out + &self.err
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }
}

/// A working folder outside the project.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write(name, content);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, program: &str) -> std::process::Command {
        let mut command = std::process::Command::new(program);
        command.current_dir(self.0.path()).env("HOUSERULES_STATE", self.path("state")).env("LC_ALL", "C.UTF-8");
        // The tests share what bots learn, since that changes nothing but how long they take.
        command.env("HOUSERULES_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("models"));
        for name in &["HOUSERULES_PATH", "COLUMNS", "LINES", "NO_COLOR"] {
            command.env_remove(name);
        }
        command
    }

    pub fn finish(command: std::process::Command, input: impl Into<Vec<u8>>) -> Ran {
        let output = assert_cmd::Command::from_std(command)
            .timeout(Duration::from_secs(300))
            .write_stdin(input)
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap_or(-1), out: text(output.stdout), err: text(output.stderr) }
    }

    pub fn feed(&self, args: &str, input: impl Into<Vec<u8>>) -> Ran {
        let mut command = self.command(BINARY);
        command.args(shlex::split(args).unwrap());
        Self::finish(command, input)
    }

    pub fn run(&self, args: &str) -> Ran {
        self.feed(args, "")
    }

    /// The JSON answers to some lines.
    pub fn ask(&self, args: &str, lines: &str) -> Vec<Value> {
        let ran = self.feed(&format!("{args} --json"), lines);
        assert!(ran.status <= 1 && ran.status >= 0 && ran.err.is_empty(), "status {}: {}", ran.status, ran.err);
        ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn scenario(&self, text: &str) {
        self.write("case.play", text);
        self.run("test case.play").ok();
    }
}

/// A folder with the small games of `tests/flaws`.
pub fn flaws() -> Folder {
    let folder = Folder::new();
    for path in files_below(&project("tests/flaws"), "lua") {
        folder.write(path.file_name().unwrap().to_str().unwrap(), source(&path));
    }
    folder
}

/// A `Session` whose answers are parsed.
pub struct Table(pub houserules::Session);

impl Table {
    #[track_caller]
    pub fn playing(line: &str) -> Self {
        let mut table = Self(houserules::Session::new());
        table.ask(&format!("play {line}"));
        table
    }

    /// Runs lines that must succeed, and returns the last answer.
    #[track_caller]
    pub fn ask(&mut self, lines: &str) -> Value {
        let answers = lines.lines().map(|line| self.0.run(line).map_err(|error| format!("{line}: {error}")));
        serde_json::from_str(answers.collect::<Result<Vec<_>, _>>().unwrap().last().unwrap()).unwrap()
    }

    /// What some Lua gives, with spaces between the values.
    #[track_caller]
    pub fn value(&mut self, code: &str) -> String {
        let values = self.ask(&format!("lua {code}"))["values"].take();
        values.as_array().unwrap().iter().map(|value| value.as_str().unwrap()).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn refusal(&mut self, line: &str) -> String {
        self.0.run(line).expect_err(line).to_string()
    }
}
