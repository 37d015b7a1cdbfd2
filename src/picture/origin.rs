//! What a picture's file says of it, beyond its pixels.

/// The default is that of a photo, or of pixels from no file.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Origin {
    /// Of a PDF or TIFF, from 1.
    pub page: Option<u32>,
    /// The width and height of a PDF's page, in points.
    pub size_pt: Option<(f32, f32)>,
    /// Whether it was drawn from an SVG or PDF, and so cannot be taken again.
    pub is_drawn: bool,
    /// A sentence on what the file holds that the pixels lack.
    #[serde(skip)]
    pub undrawn: Option<&'static str>,
}
