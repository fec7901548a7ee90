; The demo's frame loop, its keys and the tour.
;
; A room is shown in one of two ways. With the walker in it, objects follow the rules of the game.
; Without him, it is stirred, so that everything moves.
;
; The program supplies viewer_fetch, which brings a level and its tile set.
;
; A routine here clobbers all registers, unless it says otherwise.
        once
        include "level/list.inc"

        ifdef   TILE_SET_palace
STRIPED_SET     equ     TILE_SET_palace
        endif

background_hook equ     pace_look

        include "lib/pace.asm"
        include "background/background.asm"
        include "background/figures.asm"
        include "lib/keys.asm"
        include "mover/mover.asm"
        include "demo/status.asm"
        include "demo/walker.asm"
        include "demo/cast.asm"
        include "demo/startup.asm"

FRAME_MS        equ     80
TOUR_WAIT       equ     10 * 1000 / FRAME_MS    ; Frames from the last key to the tour.
TOUR_STAY       equ     4 * 1000 / FRAME_MS     ; Frames in each room.

VIEWER_STACK    equ     BACKGROUND_STACK + 16   ; The walker is the deepest caller.

        section demo.stack
        ds      VIEWER_STACK
viewer_stack:

        section demo.variables
viewer_level:
        ds      1                       ; The index of the level on screen.
tour_room:
        ds      1                       ; The last room that the tour has shown, or 0.
tour_countdown:
        ds      1                       ; Frames until it shows the next.

        section demo.viewer

; Starts the level with the index A, and runs frame after frame.
viewer_start:
        call    viewer_open
viewer_run:
        call    walker_step
        call    mover_step
        call    cast_done
        call    figures_redraw
.drawn: lxi     h, tour_countdown
        dcr     m
        cz      tour_next
.wait:  call    key_poll
        cnz     .key
        call    pace_frame_over
        jc      .wait
        jmp     viewer_run

.key:   call    tour_put_off
        lxi     h, .keys
        jmp     key_dispatch

.keys:  dw      KEY_LEFT, viewer_left
        dw      KEY_RIGHT, viewer_right
        dw      KEY_HOME, viewer_up
        dw      KEY_END, viewer_down
        dw      KEY_K0, viewer_last_level
        dw      KEY_K1, viewer_next_level
        dw      KEY_WALK_LEFT, walker_appear
        dw      KEY_WALK_RIGHT, walker_appear
        dw      KEY_SPACE, tour_next
        db      0

viewer_last_level:
        lda     viewer_level
        sui     1
        jnc     viewer_open
        mvi     a, LEVEL_COUNT - 1
        jmp     viewer_open

viewer_next_level:
        lda     viewer_level
        inr     a
        cpi     LEVEL_COUNT
        jc      viewer_open
        xra     a
        ; Falls through.

; Starts the level with the index A as play does.
viewer_open:
        sta     viewer_level
        call    viewer_fetch
        call    mover_reset
        call    mover_slam
        xra     a
        sta     tour_room
        lda     level + LEVEL_START_ROOM
        call    viewer_enter
        jmp     walker_start

viewer_left:
        mvi     a, ROOM_LEFT
        jmp     viewer_step
viewer_right:
        mvi     a, ROOM_RIGHT
        jmp     viewer_step
viewer_up:
        mvi     a, ROOM_UP
        jmp     viewer_step
viewer_down:
        mvi     a, ROOM_DOWN
viewer_step:
        lxi     h, background_room
        mov     b, m
        call    mover_neighbour
        rz
        ; Falls through.

; Shows the room A stirred.
viewer_visit:
        call    viewer_enter
        mvi     a, WALKER_AWAY
        sta     walker_row
        jmp     mover_stir

; Draws the room A.
viewer_enter:
        call    background_enter
        call    status_show
        jmp     mover_enter

; Shows the next room by number, or after the last one the next level.
tour_next:
        mvi     a, TOUR_STAY
        sta     tour_countdown
.room:  lxi     h, tour_room
        inr     m
        mov     a, m
        cpi     LEVEL_MAX_ROOMS + 1
        jnc     viewer_next_level
        mov     b, a
        mvi     c, 0
        call    mover_kind
        cpi     LEVEL_UNUSED
        jz      .room
        mov     a, b
        jmp     viewer_visit

; Clobbers: A
tour_put_off:
        mvi     a, TOUR_WAIT
        sta     tour_countdown
        ret
