//! The query's parameters, which mean what the command's options do.

use crate::pipeline::values::{self, LOOK_NAMES, whole_number};
use crate::serve::reply::Failure;
use crate::{Error, Format, Generator, Look, Options};

/// The names that an endpoint may take, by what they govern.
pub const READING: &[&str] = values::OPTION_NAMES;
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
            // A report is too long to quote.
            let subject = if name == "like" { name.clone() } else { format!("{name} is {value:?}") };
            parameters.set(name, value).map_err(|error| wrong(format!("{subject}: {error}")))?;
        }
        parameters.options.check().map_err(Failure::bad_request)?;
        Ok(parameters)
    }

    pub fn format(&self) -> Format {
        self.format.unwrap_or(Format::Json)
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        match name {
            "format" => self.format = Some(values::format(value)?),
            "generator" => self.generator = value.parse()?,
            "loops" => self.loops = whole_number(value)?,
            "seed" => self.seed = Some(whole_number(value)?),
            _ if LOOK_NAMES.contains(&name) => values::set_look(&mut self.look, name, value)?,
            _ => values::set_option(&mut self.options, name, value)?,
        }
        Ok(())
    }
}
