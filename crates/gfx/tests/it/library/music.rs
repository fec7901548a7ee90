use emulator::{Flag, Machine};
use hardware::{Key, Model, port};
use itertools::Itertools;

use super::ear::{Recording, Tone, cents, hertz};
use crate::rig::{Rig, assemble};

const ROUTINES: &str = "sound_play music_start music_loop music_effect music_stop music_playing \
    music_duet pace_start pace_wait system_wait system_init key_poll first second";
const C4: i32 = 24;
const C5: i32 = 36;
const C6: i32 = 48;

/// Each tune is a list of statements with `;` between them.
fn source(first: &str, second: &str) -> String {
    let [first, second] = [first, second].map(|tune| tune.replace(';', "\n"));
    format!(
        " include \"lib/music.asm\"\n include \"lib/keys.asm\"\n section test
first: {first}\n tune_end\nsecond: {second}\n tune_end"
    )
}

fn rig(first: &str, second: &str) -> Rig {
    let mut rig = Rig::on(Machine::new(Model::Three), &source(first, second), ROUTINES);
    rig.machine.take_sound();
    // The recording must have the level before the first edge.
    rig.call("system_wait", 0, [1, 0, 0]);
    rig
}

fn start(rig: &mut Rig, routine: &str, tune: &str) {
    rig.call(routine, 0, [0, 0, rig.address(tune)]);
}

fn heard(rig: &mut Rig) -> Recording {
    Recording(rig.machine.take_sound())
}

fn played(tune: &str) -> Recording {
    let mut rig = rig(tune, "");
    start(&mut rig, "sound_play", "first");
    heard(&mut rig)
}

/// Runs frames of 50 ms with so much work in each, and gives their mean length.
fn frames(rig: &mut Rig, count: u32, work: u16) -> f64 {
    let before = rig.machine.clock();
    for _ in 0..count {
        for part in [work / 2, work - work / 2] {
            rig.call("system_wait", 0, [part, 0, 0]);
            rig.call("pace_look", 0, [0; 3]);
        }
        rig.call("pace_wait", 0, [0x1234, 0x5600, 0]);
        assert_eq!((rig.pairs()[0], rig.pairs()[1] >> 8), (0x1234, 0x56));
    }
    hardware::milliseconds(rig.machine.clock() - before) / f64::from(count)
}

fn in_game(routine: &str, first: &str, second: &str) -> Rig {
    let mut rig = rig(first, second);
    rig.call("pace_start", 50, [0; 3]);
    start(&mut rig, routine, "first");
    rig
}

fn is_zero(rig: &Rig) -> bool {
    rig.machine.registers.flag(Flag::Zero)
}

/// The note of a tone, which must be in tune.
fn note(tone: &Tone) -> i32 {
    let note = (0..72).find(|&note| cents(tone.hertz, hertz(note)) < 15.0);
    note.unwrap_or_else(|| panic!("{tone:?} is out of tune"))
}

/// Each note, and when it is first heard.
fn melody(recording: &Recording) -> Vec<(i32, f64)> {
    let notes = recording.tones().into_iter().map(|tone| (note(&tone), tone.milliseconds.start));
    notes.dedup_by(|a, b| a.0 == b.0).collect()
}

fn pitches(recording: &Recording) -> Vec<i32> {
    melody(recording).into_iter().map(|(note, _)| note).collect()
}

#[test]
fn every_name_is_within_five_cents_of_its_pitch() {
    let names = "C Cs Db D Ds Eb E F Fs Gb G Gs Ab A As Bb B".split(' ');
    let semitones = [0, 1, 1, 2, 3, 3, 4, 5, 6, 6, 7, 8, 8, 9, 10, 10, 11];
    let all = (2..8).cartesian_product(names.zip(semitones)).collect_vec();
    let tune = all.iter().map(|(octave, (name, _))| format!("{name}{octave}/2, REST/8")).join(", ");
    let tones = played(&format!("notes {tune}")).tones();
    assert_eq!(tones.len(), all.len());
    for (tone, (octave, (name, semitone))) in tones.iter().zip(all) {
        let error = cents(tone.hertz, hertz(12 * (octave - 2) + semitone));
        assert!(error < 5.0, "{name}{octave} is {error} cents out");
    }
}

#[test]
fn notes_last_their_beats() {
    let recording = played("tempo 150; notes C5, G5/2, C6/4, REST/4, G5*3/2, C5/3, G5*2/3, C6*4");
    let expected = [0.0, 400.0, 600.0, 800.0, 1400.0, 1533.0, 1800.0];
    assert_eq!(pitches(&recording), [C5, C5 + 7, C6, C5 + 7, C5, C5 + 7, C6]);
    for ((_, start), expected) in melody(&recording).into_iter().zip(expected) {
        assert!((start - expected).abs() < 8.0, "{start} for {expected}");
    }
    assert!((recording.milliseconds() - 3400.0).abs() < 12.0, "{}", recording.milliseconds());
}

#[test]
fn equal_notes_are_heard_apart() {
    let tones = played("notes A4/2, A4/2; notes A4/2").tones();
    assert_eq!(tones.iter().map(note).collect_vec(), [33; 3]);
    for (first, second) in tones.iter().tuple_windows() {
        assert!((15.0..20.0).contains(&(second.milliseconds.start - first.milliseconds.end)));
    }
}

#[test]
fn a_note_takes_one_byte_and_a_new_length_another() {
    let rig = rig("notes C4, D4, E4, F4/2, G4/2", "");
    assert_eq!(rig.value("second") - rig.value("first"), 5 + 2 + 1);
}

#[test]
fn a_slide_goes_from_note_to_note_and_noise_stays_between_two() {
    let slide = played("slide C6, C5, 260");
    assert!((slide.milliseconds() - 260.0).abs() < 12.0);
    assert_eq!(pitches(&slide), (C5..=C6).rev().collect_vec());

    let noise = played("noise C5, C7, 200");
    assert!((200.0..240.0).contains(&noise.milliseconds()));
    assert_eq!(noise.notes(0.0..200.0), []);
    assert!(
        (2.0 * 0.2 * hertz(C5)..2.0 * 0.2 * hertz(C6 + 12)).contains(&(noise.edges().len() as f64))
    );
}

#[test]
fn a_tune_keeps_its_time_and_the_frames_theirs() {
    for work in [2, 20, 42] {
        let mut rig = in_game("music_start", "tempo 150; notes C6, G6/2, REST/2, E6*2, C7", "");
        let frame = frames(&mut rig, 38, work);
        assert!((frame - 50.0).abs() < 0.05, "{work}: {frame}");
        rig.call("music_playing", 0, [0; 3]);
        assert!(!is_zero(&rig));
        frames(&mut rig, 4, work);
        rig.call("music_playing", 0, [0; 3]);
        assert!(is_zero(&rig));

        let recording = heard(&mut rig);
        let melody = melody(&recording);
        assert_eq!(pitches(&recording), [C6, C6 + 7, C6 + 4, C6 + 12]);
        for ((_, start), expected) in melody.iter().zip([0.0, 400.0, 800.0, 1600.0]) {
            assert!((start - melody[0].1 - expected).abs() < 4.0, "{work}: {melody:?}");
        }
        // It sounds for nearly all of the time that is spare.
        let sounding: f64 =
            recording.tones().iter().map(|it| it.milliseconds.end - it.milliseconds.start).sum();
        assert!(sounding / 36.0 > f64::from(50 - work) - 4.0, "{work}: {sounding}");
    }
}

#[test]
fn the_lowest_note_does_not_slow_a_game() {
    let mut rig = in_game("music_loop", "notes C2", "");
    let frame = frames(&mut rig, 200, 10);
    assert!((frame - 50.0).abs() < 0.05, "{frame}");
}

#[test]
fn a_loop_goes_on_until_it_is_stopped() {
    let mut rig = in_game("music_loop", "tempo 150; notes C5/2, C6/2", "");
    frames(&mut rig, 24, 20);
    assert_eq!(pitches(&heard(&mut rig)), [C5, C6, C5, C6, C5, C6]);
    rig.call("music_stop", 0, [0; 3]);
    assert_eq!(rig.machine.input(port::SYSTEM) & port::SPEAKER, 0);
    heard(&mut rig);
    assert!((frames(&mut rig, 10, 20) - 50.0).abs() < 0.2);
    assert!(heard(&mut rig).edges().len() <= 1);
}

#[test]
fn an_empty_loop_ends() {
    let mut rig = in_game("music_loop", "", "");
    frames(&mut rig, 2, 20);
    rig.call("music_playing", 0, [0; 3]);
    assert!(is_zero(&rig));
}

#[test]
fn an_effect_is_heard_in_place_of_the_tune_which_keeps_its_time() {
    let mut rig = in_game("music_start", "tempo 150; notes C5, G5", "note 2093, 100");
    frames(&mut rig, 2, 20);
    start(&mut rig, "music_effect", "second");
    frames(&mut rig, 10, 20);
    let melody = melody(&heard(&mut rig));
    let expected = [(C5, 0.0), (C6 + 12, 100.0), (C5, 200.0), (C5 + 7, 400.0)];
    assert_eq!(melody.len(), expected.len(), "{melody:?}");
    for (&(note, start), (wanted, time)) in melody.iter().zip(expected) {
        assert!(note == wanted && (start - melody[0].1 - time).abs() < 4.0, "{melody:?}");
    }
}

#[test]
fn late_frames_are_silent_and_an_effect_waits_for_them() {
    let mut rig = in_game("music_effect", "note 2093, 5", "");
    assert!(frames(&mut rig, 5, 56) < 56.7);
    assert_eq!(heard(&mut rig).edges(), []);
    frames(&mut rig, 1, 20);
    assert_eq!(pitches(&heard(&mut rig)), [C6 + 12]);
}

fn duet(rig: &mut Rig, until: u16) {
    rig.call("music_duet", 0, [until, rig.address("second"), rig.address("first")]);
}

#[test]
fn two_voices_are_heard_together() {
    let mut rig = rig("tempo 75; notes E5, G5, REST, C6", "notes C4*2, A3, REST, G4");
    let before = rig.machine.input(port::SYSTEM);
    duet(&mut rig, 0);
    assert!(is_zero(&rig));
    assert_eq!(rig.machine.input(port::SYSTEM), before);
    let recording = heard(&mut rig);
    assert!(
        (recording.milliseconds() / 4000.0 - 1.0).abs() < 0.003,
        "{}",
        recording.milliseconds()
    );
    let chords = [&[C4, C5 + 4][..], &[C4, C5 + 7], &[C4 - 3], &[C6], &[C4 + 7]];
    for (beat, chord) in (0..).zip(chords) {
        let start = f64::from(beat) * 800.0 + 120.0;
        assert_eq!(recording.notes(start..start + 70.0), chord, "beat {beat}");
    }
}

#[test]
fn both_voices_are_in_tune() {
    let mut rig = rig("notes A5", "notes D4");
    duet(&mut rig, 0);
    let recording = heard(&mut rig);
    for wanted in [hertz(C5 + 9), hertz(C4 + 2)] {
        let candidates = (-50..50).map(|cents| wanted * (f64::from(cents) / 1200.0).exp2());
        let strength = |&hertz: &f64| recording.strength(hertz, &(3.0..95.0));
        let peak = candidates.max_by(|a, b| strength(a).total_cmp(&strength(b))).unwrap();
        assert!(cents(peak, wanted) < 8.0, "{peak} for {wanted}");
    }
}

#[test]
fn triplets_stay_in_step_with_whole_beats() {
    let triplets = "notes C5/3, E5/3, G5/3;".repeat(60);
    let lengths =
        [format!("tempo 230;{triplets}"), "tempo 230; notes C4*60".to_owned()].map(|it| {
            let mut rig = rig(&it, "");
            let (mut place, mut turns) = (rig.address("first"), 0);
            loop {
                rig.call("sound_read", 0, [0, 0, place]);
                if is_zero(&rig) {
                    return turns;
                }
                (turns, place) = (turns + u32::from(rig.pairs()[0]), rig.pairs()[2]);
            }
        });
    assert_eq!(lengths, [60 * 256 * 64; 2]);
}

#[test]
fn a_key_ends_a_duet() {
    let mut rig = rig("notes C5*8", "notes C4*8");
    let (key_poll, second, first) =
        (rig.address("key_poll"), rig.address("second"), rig.address("first"));
    rig.call("key_poll", 0, [0; 3]);
    rig.machine.press(Key::typing(' ').unwrap().0);
    let clocks = rig.call("music_duet", 0, [key_poll, second, first]);
    assert!(!is_zero(&rig) && hardware::milliseconds(clocks) < 100.0);
    assert_eq!(rig.pairs()[0], rig.address("KEY_SPACE"));
    rig.call("music_playing", 0, [0; 3]);
    assert!(is_zero(&rig));
}

#[test]
fn what_cannot_be_played_is_refused() {
    for (tune, message) in [
        ("notes H4", "`NOTE_H4` is not defined"),
        ("notes C8", "`NOTE_C8` is not defined"),
        ("notes C4/5", "`C4/5` has no length"),
        ("notes C4*0", "`C4*0` has no length"),
        ("notes C4*1000000", "`C4*1000000` has no length"),
        ("tempo 1000; notes C4/32", "shorter than 4 ms"),
        ("tempo 0", "a tempo is 20 to 1000"),
        ("slide C4, C5, 100000000", "lasts 4 to 4000 ms"),
        ("noise C4, REST, 100", "between two notes"),
        ("slide C3*2, C4, 100", "which have no lengths"),
        ("note 440, -5", "at least 0"),
        ("notes C4; ret; notes D4", "the tune above this one has no `tune_end`"),
        ("note 9000, 10", "20 to 8000 Hz"),
        ("rest 100000000000", "at most 65535 ms"),
    ] {
        let error = assemble(&source(tune, ""), "first").map(drop).unwrap_err();
        assert!(error.contains(message), "{tune}: {error}");
    }
}

#[test]
fn music_that_could_not_sound_is_refused() {
    for (code, tune, message) in [
        ("call sound_play", "notes C4", "this tune has no `tune_end`"),
        ("call music_loop", "tune_end", "music sounds in pace_wait"),
        ("call music_loop\n call pace_wait", "tune_end", "call pace_start first"),
    ] {
        let source = format!(
            " include \"lib/music.asm\"\n section main\nmain: lxi h, tune\n {code}\n ret\ntune: {tune}"
        );
        let error = assemble(&source, "main").map(drop).unwrap_err();
        assert!(error.contains(message), "{code}: {error}");
    }
}
