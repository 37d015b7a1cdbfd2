//! Remedies in the words of the HTTP API, and of the page.

use crate::Remedy;

pub fn for_api(remedy: Remedy) -> Option<String> {
    Some(match remedy {
        Remedy::Mend => "mend the `guess`, and send it as `walls`".into(),
        _ => remedy.clause(|setting| format!("`{}`", setting.name())),
    })
}

/// The page has its own controls for all but taking another photo.
pub fn for_page(remedy: Remedy) -> Option<String> {
    if let Remedy::Retake(how) = remedy { Some(how.into()) } else { None }
}
