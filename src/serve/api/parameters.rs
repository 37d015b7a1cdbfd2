//! The query's parameters, which mean what the command's options do.

use std::str::FromStr;

use crate::pipeline::values;
use crate::serve::reply::Failure;
use crate::{Error, Format, Generator, Look, Options};

/// The names that an endpoint may take, by what they govern.
pub const READING: &[&str] = &["start", "end", "start-px", "end-px", "index", "grid", "corners", "algorithm"];
pub const OUTPUT: &[&str] = &["view", "style", "size", "format"];
pub const GENERATING: &[&str] = &["grid", "generator", "loops", "seed"];

#[derive(Default)]
pub struct Parameters {
    pub options: Options,
    pub look: Look,
    format: Option<Format>,
    pub generator: Generator,
    pub loops: usize,
    pub seed: Option<u64>,
}

impl Parameters {
    pub fn parse(query: &[(String, String)], groups: &[&[&str]]) -> Result<Self, Failure> {
        let (known, mut given, mut parameters) = (groups.concat(), Vec::new(), Self::default());
        let wrong = |message: String| Failure::bad_request(Error::new(message));
        for (name, value) in query {
            if !known.contains(&name.as_str()) {
                return Err(wrong(format!("no parameter is called {name:?}; use {}", known.join(", "))));
            }
            let subject = name.trim_end_matches("-px");
            match given.iter().find(|earlier: &&&String| earlier.trim_end_matches("-px") == subject) {
                None => given.push(name),
                Some(earlier) if *earlier == "end" && name == "end" => {}
                Some(earlier) => return Err(wrong(format!("{name} comes after {earlier}; give only one of them"))),
            }
            parameters.set(name, value).map_err(|error| wrong(format!("{name} is {value:?}: {error}")))?;
        }
        Ok(parameters)
    }

    pub fn format(&self) -> Format {
        self.format.unwrap_or(Format::Json)
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        match name {
            "start" => self.options.start = Some(values::cell(value)?),
            "end" => self.options.ends.push(values::cell(value)?),
            "start-px" => self.options.start_px = Some(values::pixel(value)?),
            "end-px" => self.options.end_px = Some(values::pixel(value)?),
            "index" => self.options.index = Some(whole_number(value)?),
            "grid" => self.options.grid = Some(values::dimensions(value)?),
            "corners" => self.options.corners = Some(values::corners(value)?),
            "algorithm" => self.options.algorithm = Some(value.parse()?),
            "view" => self.look.view = values::view(value)?,
            "style" => self.look.style = Some(values::style(value)?),
            "size" => self.look.size = Some(values::size(value)?),
            "format" => self.format = Some(values::format(value)?),
            "generator" => self.generator = value.parse()?,
            "loops" => self.loops = whole_number(value)?,
            "seed" => self.seed = Some(whole_number(value)?),
            _ => unreachable!("every known name is set above"),
        }
        Ok(())
    }
}

fn whole_number<T: FromStr>(text: &str) -> Result<T, Error> {
    text.parse().map_err(|_| Error::new("expected a whole number from 0"))
}
