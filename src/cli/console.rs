//! Standard output, standard error and the progress bar. Nothing here panics on a closed pipe.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};

use super::Exit;

#[derive(Default)]
pub struct Console {
    progress: Option<ProgressBar>,
    /// Why standard output takes no more.
    closed: Option<io::ErrorKind>,
}

impl Console {
    /// Writes to standard output.
    pub fn print(&mut self, bytes: &[u8]) {
        if bytes.is_empty() || self.is_closed() {
            return;
        }
        let mut stdout = io::stdout();
        let mut write = || stdout.write_all(bytes).and_then(|()| stdout.flush());
        let result = match &self.progress {
            Some(bar) if io::stdout().is_terminal() => bar.suspend(write),
            _ => write(),
        };
        if let Err(error) = result {
            self.closed = Some(error.kind());
            if self.exit() != Exit::Success {
                self.complain(&format!("cannot write to standard output: {error}"));
            }
        }
    }

    /// Writes to standard error.
    pub fn remark(&self, text: &str) {
        // If this fails, there is nowhere left to say so.
        let write = || drop(io::stderr().write_all(text.as_bytes()));
        match &self.progress {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn complain(&self, message: &str) {
        self.remark(&format!("mazecv: {}\n", one_line(message)));
    }

    pub fn is_closed(&self) -> bool {
        self.closed.is_some()
    }

    /// A reader that has seen enough, such as `head`, is no failure; a full disk is.
    pub fn exit(&self) -> Exit {
        if self.closed.is_some_and(|kind| kind != io::ErrorKind::BrokenPipe) { Exit::NoAnswer } else { Exit::Success }
    }

    /// Shows a bar, if standard error is a terminal.
    pub fn begin_progress(&mut self, files: usize) {
        if io::stderr().is_terminal() {
            let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} files, {eta} left");
            self.progress = Some(ProgressBar::new(files as u64).with_style(style.expect("the template is valid")));
        }
    }

    pub fn advance(&self) {
        self.progress.iter().for_each(|bar| bar.inc(1));
    }

    pub fn end_progress(&mut self) {
        self.progress.take().iter().for_each(ProgressBar::finish_and_clear);
    }
}

/// A path as a message shows it.
pub fn shown(path: &Path) -> String {
    one_line(&path.to_string_lossy())
}

/// Text from a user's file or its name, with nothing in it that a terminal would act on.
pub fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() { line.extend(character.escape_default()) } else { line.push(character) }
    }
    line
}

/// "1 file", "2 files".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
