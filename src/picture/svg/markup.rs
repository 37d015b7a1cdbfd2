//! What an SVG's text holds that the renderer passes over, and new styles for its shapes.

use resvg::usvg::Error;
use resvg::usvg::roxmltree::{Document, Node, ParsingOptions};
use simplecss::{AttributeOperator, Declaration, DeclarationTokenizer, PseudoClass, StyleSheet};

const SHAPES: &[&str] = &["path", "line", "polyline", "polygon", "rect", "circle", "ellipse"];
/// CSS that the renderer does not know, and so draws in another way or not at all.
const UNKNOWN_CSS: &[&str] = &["var(", "calc(", "@import", "color-mix(", "light-dark(", "lab(", "lch("];

pub struct Markup<'a> {
    pub document: Document<'a>,
}

impl<'a> Markup<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        Ok(Self { document: Document::parse_with_options(text, options)? })
    }

    /// A sentence on the first thing that is not drawn.
    pub fn undrawn(&self) -> Option<&'static str> {
        let is_unknown = |css: &str| UNKNOWN_CSS.iter().any(|word| css.contains(word));
        let has_words =
            |node: Node| node.descendants().any(|part| part.is_text() && part.text().map(str::trim) != Some(""));
        let is_linked =
            |node: Node| node.attributes().any(|link| link.name() == "href" && !link.value().starts_with("data:"));
        let has_unknown_style = |node: Node| {
            let mut styles =
                node.attributes().filter(|style| ["style", "fill", "stroke", "stroke-width"].contains(&style.name()));
            styles.any(|style| is_unknown(style.value()))
                || node.tag_name().name() == "style" && node.text().is_some_and(is_unknown)
                || node.pi().is_some_and(|instruction| instruction.target == "xml-stylesheet")
        };
        self.document.descendants().find_map(|node| match node.tag_name().name() {
            "text" | "flowRoot" | "foreignObject" if has_words(node) => {
                Some(" The SVG has text, which is not drawn; convert it to paths, or save the drawing as a PNG or PDF.")
            }
            "image" if is_linked(node) => Some(" The SVG links to a picture, which is not opened; embed it."),
            _ if has_unknown_style(node) => {
                Some(" The SVG has styles that are not drawn, such as var(); save it as a plain SVG or a PNG.")
            }
            _ => None,
        })
    }

    /// For each shape, whether its stroke keeps its width under any transform.
    pub fn non_scaling(&self) -> Vec<bool> {
        const NAME: &str = "vector-effect";
        if !self.document.input_text().contains(NAME) {
            return Vec::new();
        }
        let mut sheet = StyleSheet::new();
        let styles = self.document.descendants().filter(|node| node.tag_name().name() == "style");
        styles.filter_map(|style| style.text()).for_each(|css| sheet.parse_more(css));
        let is_effect = |declaration: &Declaration| declaration.name == NAME;
        sheet.rules.retain(|rule| rule.declarations.iter().any(is_effect));
        let is_non_scaling = |shape: Node| {
            let rules = sheet.rules.iter().filter(|rule| rule.selector.matches(&Selectable(shape)));
            let own = DeclarationTokenizer::from(shape.attribute("style").unwrap_or_default());
            let declared = rules.flat_map(|rule| rule.declarations.iter().copied()).chain(own).filter(is_effect).last();
            declared.map(|declaration| declaration.value).or(shape.attribute(NAME)) == Some("non-scaling-stroke")
        };
        self.shapes().map(is_non_scaling).collect()
    }

    /// The text, with a declaration that outranks the others on each shape that is given one.
    pub fn restyled(&self, declaration: impl Fn(usize) -> Option<String>) -> String {
        let text = self.document.input_text();
        let (mut restyled, mut copied) = (String::with_capacity(text.len()), 0);
        for (number, shape) in self.shapes().enumerate() {
            let Some(declaration) = declaration(number) else { continue };
            let (place, addition) = match (shape.attribute_node("style"), shape.attributes().next()) {
                (Some(style), _) => (style.range_value().start, format!("{declaration} !important;")),
                (None, Some(first)) => (first.range().start, format!("style='{declaration} !important' ")),
                (None, None) => continue,
            };
            // A shape from an entity lies before its place in the text.
            if let Some(between) = text.get(copied..place) {
                restyled.extend([between, &addition]);
                copied = place;
            }
        }
        restyled + &text[copied..]
    }

    fn shapes(&self) -> impl Iterator<Item = Node<'_, 'a>> {
        self.document.descendants().filter(|node| SHAPES.contains(&node.tag_name().name()))
    }
}

struct Selectable<'a, 'input>(Node<'a, 'input>);

impl simplecss::Element for Selectable<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
