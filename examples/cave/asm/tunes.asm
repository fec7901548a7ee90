; The music and the sound effects, all model-made.

        section game.tunes
        tempo   144
title_melody:
        notes   E4, G4/2, A4/2, B4, E5, D5/2, B4/2, A4/2, G4/2, A4, B4
        notes   E4, G4/2, A4/2, B4, G5, Fs5/2, E5/2, D5/2, Fs5/2, E5*2
        notes   C5, E5/2, C5/2, B4, G4, A4/2, B4/2, C5/2, A4/2, B4*2
        notes   G5/2, Fs5/2, E5, B4, C5, B4/2, A4/2, G4/2, Fs4/2, E4*2
        tune_end
title_bass:
        notes   E3, B2, E3, B2, D3, A2, D3, B2
        notes   E3, B2, E3, G3, D3, B2, E3, E2
        notes   A2, E3, G2, D3, A2, Fs3, B2, Ds3
        notes   E3, G3, E3, A2, B2, B2, E3, E2
        tune_end

victory_melody:
        notes   G4/2, C5/2, E5/2, G5/2, E5, G5, A5/2, G5/2, F5/2, D5/2, E5, G5
        notes   A5, F5, G5, E5, F5/2, E5/2, D5/2, B4/2, C5*2, REST*4
        tune_end
victory_bass:
        notes   C3, G3, C3, E3, F3, G3, C3, E3
        notes   F3, A3, E3, G3, D3, G2, C3*2
        tune_end

game_over_melody:
        notes   B4, A4, G4, Fs4, E4*3, REST*2
        tune_end
game_over_bass:
        notes   G3, Ds3, E3, B2, E2*3
        tune_end

; High notes stay clear when a frame has little time to spare.
theme:  notes   E6/2, REST/2, B5/2, REST/2, G6/2, Fs6/2, E6/2, REST/2
        notes   D6/2, REST/2, A5/2, REST/2, Fs6/2, E6/2, D6/2, REST/2
        notes   C6/2, REST/2, G5/2, REST/2, E6/2, D6/2, C6/2, REST/2
        notes   B5/2, Ds6/2, Fs6/2, Ds6/2, B5, REST
        tune_end

cave_tune:
        notes   E5/2, G5/2, B5/2, E6, REST*3/2
        tune_end
won_tune:
        notes   C5/3, E5/3, G5/3, C6/3, E6/3, G6/3, C7
        tune_end

dig_sound:
        noise   C5, C6, 24
        tune_end
push_sound:
        noise   C4, G4, 80
        tune_end
thud_sound:
        slide   G4, C4, 40
        tune_end
gem_sound:
        notes   E7/8, B7/6
        tune_end
gate_sound:
        slide   C5, C7, 500
        tune_end
blast_sound:
        noise   C3, C6, 400
        tune_end
tick_sound:
        note    2000, 12
        tune_end
