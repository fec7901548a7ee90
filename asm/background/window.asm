; The 11 x 5 window on the level: the room, the column to its left, the rows above and below.
;
; It has four arrays, in the hidden columns. A row is one page and a column one byte, and the room's
; first cell is in row 1, column 1. So a cell's address in one array is one XOR from the others.

HIDDEN_LINE_0   equ     SCREEN + SCREEN_COLUMNS
WINDOW_LINE     equ     16
        section background.window, at HIDDEN_LINE_0 + WINDOW_LINE * LINE_STRIDE, stride 64, scratch
ID:     ds      HIDDEN_COLUMNS * 4 * WINDOW_ROWS

TO_ATTR         equ     40h
TO_XCHG         equ     80h
TO_FRAME        equ     0C0h
ATTR            equ     ID + TO_ATTR    ; The tile's state.
XCHG            equ     ID + TO_XCHG    ; 0, or one of the two marks below.
FRAME           equ     ID + TO_FRAME   ; Which of its pictures the tile has on screen.
WINDOW_ROW      equ     100h

XCHG_ATTR       equ     80h             ; The game has changed ATTR.
XCHG_ID         equ     0FFh            ; It has changed ID, and perhaps ATTR.

; The spare columns of a row of ID say where in the level the row comes from. Room 0 is none.
ROW_END         equ     WINDOW_COLUMNS  ; Not a kind in ID, and not 0 in XCHG: both stop a scan.
ROW_LEFT_ROOM   equ     13              ; The room of column 0,
ROW_ROOM        equ     14              ; that of the other columns,
ROW_FIRST_CELL  equ     15              ; and the number of the row's first cell in both.

background_room equ     ID + WINDOW_ROW + ROW_ROOM

; Moves HL to the same cell in another array. Clobbers A and flags.
switch  macro   difference
        mov     a, l
        xri     difference
        mov     l, a
        endm

; Fills the window with a room and what lies around it.
;
; In:       A = room
; Reads:    level, window
; Writes:   window
; Clobbers: all
        section background.fill_window
fill_window:
        mvi     h, high(ID)
        mov     c, a
        push    b
        mvi     e, ROOM_UP
        call    neighbour
        mov     c, a
        mvi     b, ROOM_CELLS - ROOM_COLUMNS
        xra     a                       ; Nothing stands in the top left corner.
        mov     d, a
        mov     e, a
        assert  KIND_EMPTY == 0
        call    fill_row
        pop     b
        xra     a
.row:   mov     b, a
        call    fill_row_with_left
        mov     a, b
        adi     ROOM_COLUMNS
        cpi     ROOM_CELLS
        jnz     .row
        mvi     e, ROOM_DOWN
        call    neighbour
        mov     c, a
        mvi     b, 0
        ; Falls through.

; Fills one row of the window. A missing room is wall in column 0, and floor in the others.
;
; In:       H = the row in ID, C = its room, B = its first cell there
; Out:      H = the next row
; Reads:    level, window
; Writes:   window
; Clobbers: A, DE, L, flags
fill_row_with_left:
        mvi     e, ROOM_LEFT
        call    neighbour
        mov     d, a
        mvi     e, KIND_WALL
        lda     level + LEVEL_CORNER    ; In a room's first row, a wall's C reaches into the room
        sub     e                       ; above. It has none unless the level's corner is wall.
        jz      fill_row
        mov     a, b
        cpi     1
        sbb     a
        assert  WALL_SHEER == 0FFh
        ; Falls through.

; Does the same, but is told about column 0.
;
; In:       H, C, B as above; D = the room of column 0; E, A = the kind and state if that is missing
; Out:      H = the next row
; Reads:    level, window
; Writes:   window
; Clobbers: A, DE, L, flags
fill_row:
        push    b
        mvi     l, low(ID) + ROW_LEFT_ROOM
        mov     m, d
        inr     l
        mov     m, c
        inr     l
        mov     m, b
        mov     b, a
        mov     c, e
        mvi     l, low(ID)
.room:  call    window_to_level
        sbb     a                       ; D = FFh for a missing room.
        ora     d
        mov     d, a
.cell:  push    d
        inr     d
        jz      .has_tile
        dcr     d
        ldax    d
        mov     c, a
        mov     a, e
        adi     ROOM_STATES
        mov     e, a
        ldax    d
        mov     b, a
.has_tile:                              ; C = the kind, B = the state.
        mov     m, c
        push    h
        lxi     d, TO_ATTR
        dad     d
        mov     m, b
        dad     d
        mov     m, d
        dad     d
        xthl
        mov     a, l                    ; State 0 is frame 0, except next door.
        cpi     low(ID) + 1
        sbb     a
        ora     b
        mov     c, b
        cnz     frame_of
        pop     d
        stax    d
        pop     d
        inr     e
        lxi     b, KIND_FLOOR
        inr     l
        mov     a, l
        cpi     low(ID) + 1
        jz      .room
        cpi     low(ID) + ROW_END
        jnz     .cell
        mov     m, l
        mvi     l, low(XCHG) + ROW_END
        mov     m, l
        assert  low(ID) + ROW_END >= KIND_COUNT, "the renderer tells no more kinds apart"
        inr     h
        pop     b
        ret

; In:       C = a room or 0, E = ROOM_LEFT, ROOM_UP or ROOM_DOWN
; Out:      A = the room on that side, or 0
; Reads:    level
; Clobbers: DE, flags
neighbour:
        mov     a, c
        call    room_address
        rc
        ldax    d
        ret

; Finds a cell of the window in the level.
;
; In:       HL = the cell in ID
; Out:      DE = the address of its kind; or carry, if its room is missing
; Reads:    window
; Clobbers: A, flags
        section background.window_to_level
window_to_level:
        push    h
        mov     a, l
        mvi     l, low(ID) + ROW_FIRST_CELL
        sui     low(ID) + 1
        mov     e, m
        dcx     h
        jnc     .in_room
        mvi     a, ROOM_COLUMNS - 1
        dcx     h
.in_room:
        add     e
        mov     e, a
        mov     a, m
        pop     h
        ; Falls through.

; In:       A = a room, E = an offset in it
; Out:      DE = the address; or carry, with A kept, for room 0
; Clobbers: A, flags
room_address:
        cpi     1
        rc
        rrc
        rrc
        mov     d, a
        ani     0C0h
        ora     e
        mov     e, a
        mov     a, d
        ani     3Fh
        adi     high(level)
        mov     d, a
        assert  ROOM_SIZE == 64 && low(level) == 0
        ret

; Works out which of its pictures a tile shows.
;
; In:       HL = the cell in ID, C = its state
; Out:      A = the frame, DE = its kind's Motion
; Reads:    window
; Clobbers: C, flags
        section background.frame_of
frame_of:
        push    h
        mvi     a, MOTIONS
        call    kind_entry
        mov     e, a
        mov     a, l
        lhld    tiles.kinds
        mvi     d, 0
        dad     d
        dad     d
        mov     d, h
        mov     e, l
        cpi     low(ID) + 1             ; In column 0, a kind that stands still is in state 255.
        sbb     a
        inx     h
        ana     m
        add     a
        assert  Motion.own == 1 && STILL_NEXT_DOOR == 80h
        sbb     a
        ora     c
        mov     c, a
        rept    Motion.frames - Motion.own
        inx     h
        endm
        xra     a
        cmp     m
        jz      .sliding

        push    d
        mov     d, a
.range:                                 ; Of states: how many less one, and a list as for OP_PICK.
        mov     a, c
        stc
        sbb     m
        inx     h
        mov     e, m
        inx     h
        jc      .inside
        mov     c, a
        dad     d
        inx     h
        jmp     .range
.inside:
        mov     a, e
        cmp     c
        jc      .picked
        mov     e, c
.picked:
        dad     d
        mov     a, m
        pop     d
        pop     h
        ret

.sliding:                               ; The lift, and what the second byte keeps of state bit 0.
        inx     h
        mov     a, c
        rrc
        rrc
        assert  SLIDE_STATES_PER_LINE == 4
        mov     c, a
        ani     LIFT_BITS
        cmp     m
        jc      .lifted
        mov     a, m
.lifted:
        inx     h
        mov     h, m
        mov     l, a
        mov     a, c
        ana     h
        ora     l
        pop     h
        ret
