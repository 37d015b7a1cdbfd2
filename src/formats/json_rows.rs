//! The rows of a JSON array, read straight into one byte a tile.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};

use super::table::{Symbol, symbol_of_char, symbol_of_field, symbol_of_number, unknown};

/// A number, or a string of one character.
pub struct Tile(pub Symbol);

/// An array of tiles, or a string of them.
pub struct Row(pub Vec<Symbol>);

impl<'de> Deserialize<'de> for Tile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TileVisitor)
    }
}

impl<'de> Deserialize<'de> for Row {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RowVisitor)
    }
}

struct TileVisitor;

impl Visitor<'_> for TileVisitor {
    type Value = Tile;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number from 0 to 15, or one character")
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Tile, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Tile, E> {
        symbol_of_number(number).map(Tile).ok_or_else(|| E::custom(unknown(&number.to_string())))
    }

    fn visit_str<E: de::Error>(self, field: &str) -> Result<Tile, E> {
        // A longer string is a whole row, even if it reads as a number.
        let symbol = symbol_of_field(field).filter(|_| field.chars().nth(1).is_none());
        symbol.map(Tile).ok_or_else(|| E::custom(unknown(field)))
    }
}

struct RowVisitor;

impl<'de> Visitor<'de> for RowVisitor {
    type Value = Row;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a row of the maze, as an array or a string")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut tiles: A) -> Result<Row, A::Error> {
        let mut row = Vec::new();
        while let Some(Tile(symbol)) = tiles.next_element()? {
            row.push(symbol);
        }
        Ok(Row(row))
    }

    fn visit_str<E: de::Error>(self, row: &str) -> Result<Row, E> {
        let symbol = |c| symbol_of_char(c).ok_or_else(|| E::custom(unknown(&c.to_string())));
        row.chars().map(symbol).collect::<Result<_, _>>().map(Row)
    }
}
