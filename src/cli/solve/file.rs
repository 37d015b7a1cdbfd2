//! One input: its mazes solved, written, and put into words.

use std::ops::ControlFlow;
use std::path::PathBuf;

use super::book::Book;
use super::resume::Stamp;
use super::sink::Sink;
use super::{News, Note, Run, has_only_folders};
use crate::cli::console::shown;
use crate::cli::inputs::Input;
use crate::cli::wording::{for_command, said};
use crate::cli::{debug, interrupt, summary};
use crate::picture::Picture;
use crate::pipeline::{self, Answer, Page, Report};
use crate::vision::Trace;
use crate::{Error, Options, Status};

/// Why an input was left before its end.
enum Left {
    /// Standard output holds no more.
    Full,
    Interrupted,
}

pub struct FileJob<'a> {
    run: &'a Run<'a>,
    input: &'a Input,
    /// Its name within an output folder.
    stem: PathBuf,
    sinks: Vec<Sink<'a>>,
    emit: &'a mut dyn FnMut(News),
    book: Book,
    mazes: usize,
    worst: Status,
    /// The last maze's note, index and page, while its file is yet to be written and may make it an error.
    held: Option<(Note, usize, Option<u32>)>,
}

impl<'a> FileJob<'a> {
    pub fn new(run: &'a Run, position: usize, emit: &'a mut dyn FnMut(News)) -> Self {
        let input = &run.inputs[position];
        let stem = run.names.stem(input, position);
        let sinks = run.destinations.iter().map(|destination| Sink::new(run, destination, &stem)).collect();
        Self { run, input, stem, sinks, emit, book: Book::default(), mazes: 0, worst: Status::Solved, held: None }
    }

    pub fn solve(mut self) {
        let (run, options, label) = (self.run, self.run.options.of(self.input), shown(&self.input.path));
        let stamp = (has_only_folders(&run.destinations) && options.index.is_none())
            .then(|| Stamp::of(&self.input.path))
            .flatten();
        if let Some(status) = stamp.as_ref().filter(|_| run.args.resume).and_then(|stamp| self.earlier_status(stamp)) {
            return (self.emit)(News::PassedOver { label, status });
        }
        let bytes = match self.input.read() {
            Ok(bytes) => bytes,
            Err(error) => return self.give_up(error),
        };
        let _memory = run.batch.reserve(|| Picture::memory_needed(&bytes));
        let mut trace = if run.args.debug.is_some() { Trace::recording() } else { Trace::default() };
        let mut pages = pipeline::chosen(pipeline::read(&bytes, &options, Some(&mut trace)), options.index);
        let left = pages.try_for_each(|page| self.deliver_page(page, &options)).break_value();
        drop(pages);
        if !matches!(left, Some(Left::Interrupted)) {
            self.finish_outputs();
        }
        self.release();
        if let Some(summary) = self.book.summary(&label).filter(|_| !matches!(left, Some(Left::Full))) {
            (self.emit)(News::Book(summary));
        }
        match left {
            Some(Left::Interrupted) => return self.remark("stopped before its end, so no file holds all its mazes"),
            Some(Left::Full) => self.remark("holds several mazes, and this is the first; --index N picks another"),
            None => {}
        }
        let traced = run.args.debug.as_ref().map(|folder| debug::write(trace, &folder.join(&self.stem), &run.outputs));
        traced.and_then(Result::err).into_iter().for_each(|error| self.fail(error));
        if let Some(stamp) = stamp.filter(|_| left.is_none() && self.worst <= Status::NoEndpoints) {
            self.sinks.iter().for_each(|sink| stamp.note_done(sink, self.worst, &run.outputs.ledgers));
        }
        (self.emit)(News::Done);
    }

    /// For an input that has no mazes to show.
    pub fn give_up(mut self, error: Error) {
        let _ = self.deliver_answers(None, vec![Answer::failed(error)]);
        self.finish_outputs();
        (self.emit)(News::Done);
    }

    fn earlier_status(&self, stamp: &Stamp) -> Option<Status> {
        let statuses = self.sinks.iter().map(|sink| stamp.earlier_status(sink, &self.run.outputs.ledgers));
        statuses.collect::<Option<Vec<_>>>()?.into_iter().max()
    }

    fn deliver_page(&mut self, page: Page, options: &Options) -> ControlFlow<Left> {
        if page.number > Some(1) {
            interrupt::catch();
        }
        if interrupt::is_caught() && (page.number > Some(1) || page.first_index > 0) {
            return ControlFlow::Break(Left::Interrupted);
        }
        let (picture, number) = (page.picture.clone(), page.number);
        let answers: Vec<_> = page.solve(options).collect();
        number.into_iter().for_each(|number| self.book.add_page(number, &answers));
        self.deliver_answers(picture.as_deref(), answers)
    }

    fn deliver_answers(&mut self, picture: Option<&Picture>, mut answers: Vec<Answer>) -> ControlFlow<Left> {
        let array_room = self.run.args.array.then(|| 1 - self.mazes);
        let room = self.sinks.iter().map(Sink::room).chain(array_room).min().unwrap_or(usize::MAX);
        let is_full = answers.len() > room;
        answers.truncate(room);
        self.mazes += answers.len();
        let mut printed = Vec::new();
        let page_written = self.offer(|sink| sink.take_page(picture, &answers, &mut printed));
        if let (Err(error), []) = (&page_written, &answers[..]) {
            self.fail(error.clone());
        }
        for answer in answers {
            let (input, mut printed) = (self.input, std::mem::take(&mut printed));
            let written = self.offer(|sink| sink.take_maze(&answer, &input.path, &mut printed));
            let array =
                answer.result.as_ref().ok().filter(|_| self.run.args.array).map(|solution| solution.array_json());
            let array = array.transpose().map(|array| printed.extend(array.unwrap_or_default()));
            let answer = match page_written.clone().and(written).and(array) {
                Err(error) if answer.result.is_ok() => Answer { result: Err(error), ..answer },
                _ => answer,
            };
            self.tell(&answer, printed);
        }
        if is_full { ControlFlow::Break(Left::Full) } else { ControlFlow::Continue(()) }
    }

    /// Does this for every output, even after one has failed, and gives the first error.
    fn offer(&mut self, write: impl FnMut(&mut Sink) -> Result<(), Error>) -> Result<(), Error> {
        let results: Vec<_> = self.sinks.iter_mut().map(write).collect();
        results.into_iter().collect()
    }

    fn finish_outputs(&mut self) {
        for output in 0..self.sinks.len() {
            let mut printed = Vec::new();
            match self.sinks[output].finish(&mut printed) {
                Ok(Some(gathered)) => (self.emit)(News::Gathered { output, gathered }),
                Ok(None) => (self.emit)(News::Note(Note { printed, ..Note::default() })),
                Err(error) => match self.held.take() {
                    Some((_, index, page)) => self.tell(&Answer { index, page, result: Err(error) }, printed),
                    None => self.fail(error),
                },
            }
        }
    }

    fn release(&mut self) {
        self.held.take().into_iter().for_each(|(note, ..)| (self.emit)(News::Note(note)));
    }

    fn fail(&mut self, error: Error) {
        self.tell(&Answer::failed(error), Vec::new());
    }

    fn remark(&mut self, remark: &str) {
        let (label, complaint) = (shown(&self.input.path), Some(remark.into()));
        (self.emit)(News::Note(Note { label, complaint, ..Note::default() }));
    }

    /// `printed` is what the outputs have for standard output.
    fn tell(&mut self, answer: &Answer, mut printed: Vec<u8>) {
        let (run, targets) = (self.run, self.sinks.iter().filter_map(Sink::latest).collect::<Vec<_>>());
        let mut label = shown(&self.input.path);
        label.extend((answer.index > 0).then(|| format!(" [{}]", answer.index)));
        label.extend(answer.page.filter(|&page| page > 1).map(|page| format!(" on page {page}")));
        if run.args.json {
            printed.extend(Report::of(answer, Some(&self.input.path.to_string_lossy()), for_command).to_line().bytes());
        }
        let (mut status, mut complaint) = (answer.status(), answer.problem().as_ref().map(said));
        self.worst = self.worst.max(status);
        let mut old_output = None;
        match &answer.result {
            Ok(_) if run.args.array => (status, complaint) = (Status::Solved, None),
            Ok(_) if run.prints_data() => {}
            Ok(solution) => {
                let left_to_closing_summary = run.many && !targets.is_empty();
                if !run.args.batch.quiet && !left_to_closing_summary {
                    printed.extend(
                        summary::describe(&label, solution, &targets, run.args.reading.robot.wants_commands()).bytes(),
                    );
                    complaint = None;
                }
                if !run.many && targets.is_empty() {
                    printed.extend(summary::drawing(solution, solution.marks()));
                }
            }
            Err(_) => {
                old_output = self.sinks.iter().find_map(Sink::stale_file);
                if let (Some(complaint), Some(old), false) = (&mut complaint, &old_output, run.many) {
                    *complaint += &format!(" (an old {} is still there)", shown(old));
                }
            }
        }
        self.release();
        self.held =
            Some((Note { label, status: Some(status), printed, complaint, old_output }, answer.index, answer.page));
        if answer.result.is_err() || !self.sinks.iter().any(Sink::is_pending) {
            self.release();
        }
    }
}
