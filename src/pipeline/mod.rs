//! Read, solve, report.
