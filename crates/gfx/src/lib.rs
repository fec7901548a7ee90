//! Pictures to TriStatePixel cells.
