; The macros with which tunes are written. lib/sound.asm gives the bytes that they make.
        once
        include "lib/sound.asm"

MUSIC_UNIT_MS   equ     256 / SOUND_TURNS_PER_MS ; Lengths are stored in these.
MUSIC_LONGEST   equ     127             ; The units in one byte.
MUSIC_LONGEST_ROW equ   12              ; The pitches after one length, which the player looks back over.
MUSIC_GAP       equ     4               ; The units of silence between two equal notes.
MUSIC_MOST_BEATS equ    64
MUSIC_MOST_MS   equ     4000            ; Of a slide or a noise.
MUSIC_SILENCE   equ     6 * 12 + 1      ; Pitches count from 1, which is C2, up to this rest.

; A name such as NOTE_C4 is a number of two fields: its length in parts of a beat, and that length
; times its pitch. So `C4*3/2` scales both, and the pitch is still their quotient.
MUSIC_BEAT      equ     96
MUSIC_FIELD     equ     1 << 32

music_name macro name, pitch
NOTE_{name} equ MUSIC_BEAT * (1 + MUSIC_FIELD * (pitch))
        endm

music_letter macro letter, semitone, octave
.pitch  equ     12 * (octave - 2) + semitone + 1
        music_name {letter}{octave}, .pitch
        if      semitone != 4 && semitone != 11
        music_name {letter}s{octave}, .pitch + 1
        endif
        if      semitone != 0 && semitone != 5
        music_name {letter}b{octave}, .pitch - 1
        endif
        endm

        for     octave, 2, 3, 4, 5, 6, 7
        music_letter C, 0, octave
        music_letter D, 2, octave
        music_letter E, 4, octave
        music_letter F, 5, octave
        music_letter G, 7, octave
        music_letter A, 9, octave
        music_letter B, 11, octave
        endm
        music_name REST, MUSIC_SILENCE

; Sets the beats in a minute for the `notes` that follow: 20..1000. A beat is rounded to a multiple
; of 16 ms, so that its quarters are equal.
tempo   macro   beats
        assert  (beats) >= 20 && (beats) <= 1000, "a tempo is 20 to 1000 beats in a minute"
music_beat_units = 4 * ((60000 / (4 * MUSIC_UNIT_MS) + (beats) / 2) / max(20, beats))
sound_position = 0
        endm

        tempo   120
sound_last_pitch = 0
music_row = 0

; Notes from C2 to B7, and REST. Each lasts a beat, unless it is multiplied or divided.
;
;       notes   C4, Fs4/2, Bb4/2, G4*3/2, REST/2, C5*4
notes   macro   names...
        sound_line
music_length = 0
        for     name, names
        music_note NOTE_{name}, "{name}"
        endm
        endm

; Lengths are rounded by their place in the tune, so two voices never drift apart.
music_note macro value, text
.parts  equ     (value) % MUSIC_FIELD
.pitch  equ     (value) / MUSIC_FIELD / max(1, .parts)
.start  equ     sound_position * music_beat_units / MUSIC_BEAT
.units  equ     (sound_position + .parts) * music_beat_units / MUSIC_BEAT - .start
        if      .parts < 1 || .parts > MUSIC_MOST_BEATS * MUSIC_BEAT || (value) != .parts * (1 + MUSIC_FIELD * .pitch)
        error   "`", text, "` has no length that can be played: multiply by up to 64, and divide by 2, 3, 4, 6, 8, 12, 16, 24 or 32"
        elseif  .units < 1
        error   "`", text, "` is shorter than 4 ms at this tempo"
        elseif  .pitch == sound_last_pitch && .pitch != MUSIC_SILENCE && .units > 2 * MUSIC_GAP
        music_tone MUSIC_SILENCE, MUSIC_GAP
        music_tone .pitch, .units - MUSIC_GAP
        else
        music_tone .pitch, .units
        endif
sound_position = sound_position + .parts
        endm

; Writes a pitch for so many units, after its length if that is new.
music_tone macro pitch, units
music_left = units
        while   music_left > 0
        if      music_length != min(music_left, MUSIC_LONGEST) || music_row == MUSIC_LONGEST_ROW
music_row = 0
music_length = min(music_left, MUSIC_LONGEST)
        db      music_length
        endif
        if      (pitch) == MUSIC_SILENCE
        db      SOUND_PITCH + SOUND_REST
        else
        db      SOUND_PITCH + ((pitch) - 1) / 12 * SOUND_OCTAVE + ((pitch) - 1) % 12
        endif
music_left = music_left - music_length
music_row = music_row + 1
        endm
sound_last_pitch = pitch
sound_line_end = $
        endm

; Sets what `slide` and `noise` work from.
music_range macro from, to, ms
        sound_line
        assert  (ms) >= MUSIC_UNIT_MS && (ms) <= MUSIC_MOST_MS, "a slide or noise lasts 4 to 4000 ms"
music_from = NOTE_{from} / MUSIC_FIELD / MUSIC_BEAT
music_to = NOTE_{to} / MUSIC_FIELD / MUSIC_BEAT
.plain  equ     (NOTE_{from}) % MUSIC_FIELD == MUSIC_BEAT && (NOTE_{to}) % MUSIC_FIELD == MUSIC_BEAT
        assert  .plain && max(music_from, music_to) < MUSIC_SILENCE, "a slide or noise lies between two notes, which have no lengths"
music_units = max(1, min(ms, MUSIC_MOST_MS) / MUSIC_UNIT_MS)
music_length = 0
        endm

; Glides from one note to another in so many milliseconds: `slide C6, C4, 100`.
slide   macro   from, to, ms
        music_range from, to, ms
.each   equ     music_units / min(music_units, abs(music_to - music_from) + 1, MUSIC_SILENCE)
.count  equ     music_units / .each
        rept    .count - 1, index
        music_tone music_from + (music_to - music_from) * index / (.count - 1), .each
        endm
        music_tone music_to, music_units - (.count - 1) * .each
        endm

; Jumps about between two notes, for a crash or a hiss: `noise C3, C5, 100`. It takes a byte for
; each 4 ms.
noise   macro   from, to, ms
        music_range from, to, ms
music_random = 1
        rept    music_units
music_random = (75 * music_random + 74) % 65537
        music_tone min(music_from, music_to) + music_random % (abs(music_to - music_from) + 1), 1
        endm
        endm
