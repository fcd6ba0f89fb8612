//! Drives the real REPL through a pseudo-terminal and a terminal emulator.

use std::time::{Duration, Instant};

use rexpect::session::PtySession;

use crate::support::*;

pub struct Terminal {
    pub process: PtySession,
    emulator: vt100::Parser,
    bytes: Vec<u8>,
}

impl Terminal {
    pub fn open(folder: &Folder, environment: &str, args: &str) -> Self {
        let mut command = folder.command("sh");
        command.args([
            "-c",
            &format!(r#"stty echo rows 24 cols 80; TERM=xterm {environment} exec "$0" {args}"#),
            BINARY,
        ]);
        Self {
            process: rexpect::spawn_with_options(command, rexpect::reader::Options::new().timeout_ms(Some(30_000)))
                .unwrap(),
            emulator: vt100::Parser::default(),
            bytes: Vec::new(),
        }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.process.send(keys).and_then(|_| self.process.flush()).unwrap();
        self
    }

    pub fn screen(&self) -> String {
        self.emulator.screen().contents()
    }

    /// The background of the cell that is so many columns from where some text last begins on the screen.
    #[track_caller]
    pub fn paper_near(&self, text: &str, offset: isize) -> vt100::Color {
        let rows: Vec<String> = self.emulator.screen().rows(0, 80).collect();
        let row = rows.iter().rposition(|row| row.contains(text));
        let row = row.unwrap_or_else(|| panic!("expected {text:?} in:\n{}", self.screen()));
        let column = rows[row].split(text).next().unwrap().chars().count().checked_add_signed(offset).unwrap();
        self.emulator.screen().cell(row as u16, column as u16).unwrap().bgcolor()
    }

    /// How often the screen and its scrollback have been cleared.
    pub fn wipes(&self) -> usize {
        self.raw().matches("\x1b[3J").count()
    }

    /// All that was printed, escapes included.
    pub fn raw(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into()
    }

    /// Waits until the line that the cursor is on ends so, and returns the screen.
    #[track_caller]
    pub fn wait_for(&mut self, ending: &str) -> String {
        let started = Instant::now();
        let printed = self.bytes.len();
        while started.elapsed() < Duration::from_secs(90) {
            // The driver hands over each byte as one character.
            let bytes: Vec<u8> = std::iter::from_fn(|| self.process.try_read()).map(|byte| byte as u8).collect();
            self.emulator.process(&bytes);
            self.bytes.extend(&bytes);
            let row =
                self.emulator.screen().rows(0, 80).nth(self.emulator.screen().cursor_position().0.into()).unwrap();
            if bytes.is_empty() && self.bytes.len() > printed && row.trim_end().ends_with(ending) {
                return self.screen();
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        panic!("expected {ending:?} at the end of:\n{}", self.screen());
    }

    /// Waits for the first prompt, and enters each line in turn. No prompt may be a hand-over's.
    #[track_caller]
    pub fn after_playing(folder: &Folder, args: &str, lines: &str) -> Self {
        Self::after_playing_in(folder, "", args, lines)
    }

    #[track_caller]
    pub fn after_playing_in(folder: &Folder, environment: &str, args: &str, lines: &str) -> Self {
        let mut terminal = Self::open(folder, environment, args);
        terminal.wait_for(">");
        for line in lines.lines() {
            terminal.enter(line, ">");
        }
        terminal
    }

    pub fn leave(&mut self) {
        self.press("\x04").process.exp_eof().unwrap();
    }

    #[track_caller]
    pub fn enter(&mut self, line: &str, prompt: &str) -> String {
        if !line.is_empty() {
            self.press(line).wait_for(line);
        }
        self.press("\r").wait_for(prompt)
    }
}
