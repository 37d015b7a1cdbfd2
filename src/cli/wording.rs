//! Remedies in the command's words.

use crate::{Error, Remedy, Setting};

pub fn for_command(remedy: Remedy) -> Option<String> {
    let flag = |setting: Setting| {
        let value = match (remedy, setting) {
            (Remedy::Give(_), Setting::Start | Setting::End) => " R,C",
            (Remedy::Give(_), Setting::StartPx | Setting::EndPx) => " X,Y",
            (Remedy::Give(_), Setting::Like) => " REPORT",
            _ => "",
        };
        format!("--{}{value}", setting.name())
    };
    Some(if remedy == Remedy::Mend {
        "mend the walls on the page of `mazecv serve`".into()
    } else {
        remedy.clause(flag)
    })
}

/// The error's message.
pub fn said(error: &Error) -> String {
    error.clone().worded(for_command).to_string()
}
