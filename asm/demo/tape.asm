; The tape edition: the demo's viewer with one level and one tile set in memory, which come from
; tape as they are needed. docs/demo.md is its manual.
TOUR_ONE_LEVEL  equ     1
KEEP_LIBRARY    equ     1

        include "demo/viewer.asm"
        include "game/loader.asm"

        section demo.fetch

; Unpacks a level, after loading it and its tile set unless they are in memory.
;
; In:       A = the level's index, which is in viewer_level too
; Clobbers: all
viewer_fetch:
        call    status_level_number
        sta     level_number
        lda     viewer_level
        call    load_level
        lxi     d, prompt_none
        jz      .tell
        lxi     d, prompt_stop
.tell:  call    prompt
        jmp     use_loaded_level

; The STOP key goes back to the level in memory, whose index is A.
loader_give_up:
        lxi     sp, viewer_stack
        jmp     viewer_start

prompt_stop:
        dz      " is in: STOP the tape"
prompt_none:
        dz      " is in memory"

        end     startup
