mod merge;
mod ours;
mod pack;
mod player;
mod random;
mod source;
mod unpacker;
