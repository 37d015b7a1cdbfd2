//! Drawing a maze and its route.
