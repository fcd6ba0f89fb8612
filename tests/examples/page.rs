//! The tests of a page: one for each fenced block, and one for its links.
//!
//! Each example runs in a folder of its own, which has the files from higher up the page. So it can run alone, or at
//! the same time as any other. A broken file breaks every example that uses it: the first of those fails, and the rest
//! are reported as ignored.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use libtest_mimic::{Arguments, Completion, Failed, Trial};

use crate::block::Block;
use crate::support::*;
use crate::{name_of, running};

pub fn trials(arguments: &Arguments) -> Vec<Trial> {
    let mut paths = vec![project("README.md")];
    paths.extend(files_below(&project("docs"), "md"));

    let mut trials = Vec::new();
    for path in paths {
        let page = Arc::new(Page::read(path));
        // An example is only passed over in favour of one that this run will report.
        let mut selected = Vec::new();
        for (index, block) in page.blocks.iter().enumerate() {
            let name = format!("{}:{}", name_of(&page.path), block.line);
            let page = Arc::clone(&page);
            let earlier = selected.clone();
            let trial = Trial::ignorable_test(name, move || page.judge(index, &earlier));
            if !arguments.is_filtered_out(&trial) {
                selected.push(index);
            }
            trials.push(trial);
        }
        trials.push(Trial::test(format!("{}:links", name_of(&page.path)), move || page.check_links()));
    }
    trials
}

struct Page {
    path: PathBuf,
    markdown: String,
    blocks: Vec<Block>,
    /// For each block that has been run, why it failed, if it did.
    failures: Vec<OnceLock<Option<String>>>,
}

impl Page {
    fn read(path: PathBuf) -> Self {
        let markdown = std::fs::read_to_string(&path).unwrap();
        let blocks = Block::all_in(&markdown);
        let failures = blocks.iter().map(|_| OnceLock::new()).collect();
        Self { path, markdown, blocks, failures }
    }

    /// `earlier` are the blocks above it that this run reports too.
    fn judge(&self, index: usize, earlier: &[usize]) -> Result<Completion, Failed> {
        let Some(failure) = self.failure(index) else { return Ok(Completion::Completed) };
        let files = self.files_used_by(index);
        for &other in earlier {
            let shares_a_file = !files.is_disjoint(&self.files_used_by(other));
            if shares_a_file && self.failure(other).is_some() {
                let line = self.blocks[other].line;
                return Ok(Completion::ignored_with(format!("it shares a file with line {line}, which fails")));
            }
        }
        Err(failure.into())
    }

    /// A block is run once, however many tests ask.
    fn failure(&self, index: usize) -> Option<&String> {
        let run = || {
            let panic = catch_unwind(AssertUnwindSafe(|| self.run(index))).err()?;
            let formatted = panic.downcast_ref::<String>().map(String::as_str);
            let message = formatted.or(panic.downcast_ref::<&str>().copied());
            Some(message.unwrap_or("it panicked").into())
        };
        self.failures[index].get_or_init(run).as_ref()
    }

    fn run(&self, index: usize) {
        let block = &self.blocks[index];
        if block.file_name().is_some() && block.language != "play" {
            let is_used = self.blocks[index + 1..].iter().any(|later| later.names(block));
            assert!(is_used, "no later example uses this file");
            return;
        }
        let folder = Folder::new();
        for earlier in &self.blocks[..index] {
            running::leave_files(&folder, earlier);
        }
        running::run(&folder, block);
    }

    /// The blocks that are files which this one names, or which those name in turn. A file names itself.
    fn files_used_by(&self, index: usize) -> BTreeSet<usize> {
        let mut files = BTreeSet::new();
        let mut users = vec![index];
        while let Some(user) = users.pop() {
            for file in 0..=index {
                if self.blocks[user].names(&self.blocks[file]) && files.insert(file) {
                    users.push(file);
                }
            }
        }
        files
    }

    fn check_links(&self) -> Result<(), Failed> {
        let targets = self.markdown.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        let local = targets.filter(|target| !target.contains("://"));
        let broken: Vec<&str> = local.filter(|target| !self.path.with_file_name(target).exists()).collect();
        if broken.is_empty() { Ok(()) } else { Err(format!("these links lead nowhere: {broken:?}").into()) }
    }
}
