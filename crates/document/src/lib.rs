//! RON documents and errors that point into them.
