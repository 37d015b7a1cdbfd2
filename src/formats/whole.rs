//! Whole numbers in JSON, which numerical programs write with a point.

use serde::de::{self, Deserialize, Deserializer, Unexpected};

use crate::maze::Cell;

/// Takes `3.0` as well as `3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Whole<T>(pub T);

/// `[row, col]`.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
pub struct JsonCell([Whole<u32>; 2]);

impl<'de, T: TryFrom<u64>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        let whole = (number as u64 as f64 == number).then(|| T::try_from(number as u64).ok()).flatten();
        let expected = &"a whole number from 0, within the range of its field";
        whole.map(Self).ok_or_else(|| de::Error::invalid_value(Unexpected::Other(&number.to_string()), expected))
    }
}

impl<T> Whole<T> {
    pub fn table(rows: Vec<Vec<Self>>) -> Vec<Vec<T>> {
        rows.into_iter().map(|row| row.into_iter().map(|whole| whole.0).collect()).collect()
    }
}

impl From<JsonCell> for Cell {
    fn from(JsonCell([row, col]): JsonCell) -> Self {
        Self::new(row.0, col.0)
    }
}
