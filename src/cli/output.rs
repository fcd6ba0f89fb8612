//! Printing results as text or JSON, and turning failures into an exit status.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use serde::Serialize;

use crate::base::Error;
use crate::front::Mode;
use crate::render::{Colors, Screen, json};

pub enum Failure {
    Work(Error),
    Usage(Error),
    Output(io::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Work(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Whether the work succeeded, when all that there was to say has been printed.
pub type Done = Result<bool, Failure>;

pub struct Output {
    pub is_json: bool,
    /// Whether a person is typing, as well as reading.
    pub is_interactive: bool,
    pub screen: Screen,
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// Most terminals have 256 colours, whatever they call themselves. With 8, letters tell more than shades could.
fn colors_of(term: &str) -> Colors {
    match term {
        "linux" | "ansi" | "xterm-color" => Colors::None,
        _ if term.ends_with("16color") => Colors::Basic,
        _ => Colors::Palette,
    }
}

impl Output {
    pub fn new(is_json: bool, is_ascii: bool) -> Self {
        let is_terminal = io::stdout().is_terminal() && !is_json;
        let is_interactive = is_terminal && io::stdin().is_terminal();
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        let lacks_unicode = locale.is_some_and(|locale| !locale.to_lowercase().contains("utf"));
        let colors = match anstream::AutoStream::choice(&io::stdout()) {
            choice if choice == anstream::ColorChoice::Never || !is_interactive => Colors::None,
            _ if variable("COLORTERM").is_some_and(|depth| depth == "truecolor" || depth == "24bit") => Colors::True,
            _ => colors_of(&variable("TERM").unwrap_or_default()),
        };
        let measured = is_terminal.then(|| {
            terminal_size::terminal_size().map_or((80, 24), |(columns, rows)| (columns.0.into(), rows.0.into()))
        });
        let given = |name| variable(name)?.parse::<u16>().ok().map(usize::from);
        let (columns, rows) = measured.unwrap_or((
            given("COLUMNS").unwrap_or(Screen::UNBOUNDED.columns),
            given("LINES").unwrap_or(Screen::UNBOUNDED.rows),
        ));
        Self {
            is_json,
            is_interactive,
            screen: Screen { columns, rows, colors, is_ascii: is_ascii || (lacks_unicode && !is_json) },
        }
    }

    pub fn mode(&self) -> Mode {
        match (self.is_json, self.is_interactive) {
            (true, _) => Mode::Json,
            (_, true) => Mode::Terminal,
            _ => Mode::Piped,
        }
    }

    /// Lines that go to a pipe or a file are left whole.
    fn shown(&self, text: &str) -> String {
        let spelt = self.screen.spell(text);
        if io::stdout().is_terminal() { self.screen.fit(&spelt) } else { spelt }
    }

    /// Prints a line for people, and nothing for programs.
    pub fn say(&self, text: &str) -> io::Result<()> {
        if self.is_json { Ok(()) } else { writeln!(io::stdout(), "{}", self.shown(text)) }
    }

    /// Prints a result in whichever of its two forms is wanted.
    pub fn print(&self, text: &str, for_programs: &impl Serialize) -> Done {
        self.print_either(text, &json::line(for_programs))
    }

    pub fn print_either(&self, text: &str, json: &str) -> Done {
        if self.is_json { writeln!(io::stdout(), "{json}") } else { self.say(text) }?;
        Ok(true)
    }

    pub fn finish(&self, done: Done) -> ExitCode {
        let flushed = done.and_then(|is_ok| {
            io::stdout().flush()?;
            Ok(is_ok)
        });
        let (error, status) = match flushed {
            Ok(is_ok) => return ExitCode::from(u8::from(!is_ok)),
            // The reader has seen all that it wants, as with `| head`.
            Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Err(Failure::Output(error)) => {
                _ = writeln!(io::stderr(), "error: cannot read or write: {error}");
                return ExitCode::FAILURE;
            }
            Err(Failure::Work(error)) => (error, 1),
            Err(Failure::Usage(error)) => (error, 2),
        };
        // If this cannot be printed either, the status is all that is left to say.
        _ = if self.is_json {
            writeln!(io::stdout(), "{}", json::error(&error))
        } else {
            writeln!(io::stderr(), "{}", self.shown(&format!("error: {error}")))
        };
        ExitCode::from(status)
    }
}
