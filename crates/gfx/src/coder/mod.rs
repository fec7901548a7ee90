//! The compressor for background images, which the 8080 draws without unpacking.
