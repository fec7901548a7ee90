; The music and the sound effects, all model-made.

        section game.tunes
        tempo   132
title_melody:
        notes   A4, D5, D5/2, E5/2, F5, E5/2, D5/2, C5, A4*2
        notes   Bb4, D5, F5/2, G5/2, A5, G5/2, F5/2, E5, D5*2
        tune_end
title_bass:
        notes   D3*2, F3*2, A3*2, A2*2
        notes   Bb2*2, F3*2, G3, A3, D3*2
        tune_end

; High notes stay clear when a frame has little time to spare.
theme:  notes   D6/2, REST/2, A5/2, REST/2, F6/2, E6/2, D6/2, REST/2
        notes   C6/2, REST/2, G5/2, REST/2, E6/2, D6/2, C6/2, REST/2
        notes   Bb5/2, REST/2, D6/2, REST/2, G6/2, F6/2, E6/2, REST/2
        notes   A5/2, Cs6/2, E6/2, Cs6/2, D6, REST
        tune_end

coin_sound:
        notes   B6/8, E7/4
        tune_end
gate_sound:
        slide   C5, C7, 400
        tune_end
hurt_sound:
        noise   C3, C5, 150
        slide   C5, C3, 450
        tune_end
