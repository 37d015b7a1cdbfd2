//! `--debug`: each stage's picture and time.

use std::path::Path;

use super::output::{Naming, Outputs};
use crate::Error;
use crate::render::encode_png;
use crate::vision::Trace;

/// Writes `01-stage.png` and so on, and `times.txt`.
pub fn write(trace: Trace, folder: &Path, outputs: &Outputs) -> Result<(), Error> {
    let stages = trace.into_stages();
    let digits = stages.len().to_string().len().max(2);
    let mut times = String::new();
    for (number, stage) in (1..).zip(stages) {
        let name = format!("{number:0digits$}-{}", stage.name);
        outputs.write(&folder.join(format!("{name}.png")), &encode_png(&stage.picture.into_rgb8())?, Naming::MadeUp)?;
        times += &format!("{name:24} {:9.3} ms\n", 1e3 * stage.time.as_secs_f64());
    }
    if times.is_empty() { Ok(()) } else { outputs.write(&folder.join("times.txt"), times.as_bytes(), Naming::MadeUp) }
}
