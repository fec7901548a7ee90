; The 11 x 5 window on the level: the room, the column to its left, the rows above and below.
;
; It has four arrays, in the hidden columns. A row is one page and a column one byte, and the room's
; first cell is in row 1, column 1. So a cell's address in one array is one XOR from the others.

WINDOW_LINE     equ     16
        section background.window, at SCREEN + WINDOW_LINE * LINE_STRIDE + SCREEN_COLUMNS, stride 64, scratch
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
; Clobbers: all
        section background.fill_window
fill_window:
        lxi     h, ID
        mov     c, a
        push    b
        mvi     e, ROOM_UP
        call    neighbour
        mov     c, a
        mvi     b, 0
        mvi     a, ROOM_CELLS - ROOM_COLUMNS
        call    fill_row
        xra     a                       ; Nothing stands in the top left corner.
        sta     ID
        pop     b
        xra     a
.row:   push    b
        push    psw
        call    fill_row_with_left
        pop     psw
        pop     b
        adi     ROOM_COLUMNS
        cpi     ROOM_CELLS
        jnz     .row
        mvi     e, ROOM_DOWN
        call    neighbour
        mov     c, a
        xra     a
        ; Falls through.

; Fills one row of the window.
;
; In:       HL = the row in ID, C = its room, A = its first cell there
;           B = the room to the left, which fill_row_with_left finds itself
; Out:      HL = the next row
; Clobbers: all
fill_row_with_left:
        push    psw
        mvi     e, ROOM_LEFT
        call    neighbour
        mov     b, a
        pop     psw
fill_row:
        mvi     l, low(ID) + ROW_FIRST_CELL
        mov     m, a
        dcr     l
        mov     m, c
        dcr     l
        mov     m, b
        mvi     l, low(ID)
        lxi     b, 1 * 256 + KIND_WALL
        ora     a
        mvi     a, 0
        jnz     .left
        lda     level + LEVEL_CORNER    ; This tile's C reaches into the next row of rooms.
        cpi     KIND_WALL
        sbb     a
        assert  KIND_EMPTY < KIND_WALL && WALL_SHEER == 0FFh
.left:  call    fill_cells
        mvi     l, low(ATTR)            ; A tile next door may have another frame even in state 0.
        mov     a, m
        mvi     l, low(ID)
        call    store_frame
        inr     l
        lxi     b, ROOM_COLUMNS * 256 + KIND_FLOOR
        xra     a
        call    fill_cells
        mov     m, l
        mvi     l, low(XCHG) + ROW_END
        mov     m, l
        mvi     l, low(ID)
        inr     h
        assert  low(ID) >= KIND_COUNT
        ret

; Fills cells of one row that come from one room.
;
; In:       HL = the first in ID, B = how many
;           C = their kind, A = their state, if the room is missing
; Out:      HL = the cell after them
; Clobbers: all
fill_cells:
        sta     .missing_state
        call    window_to_level
        jc      .missing
.cell:  push    d
        ldax    d
        mov     m, a
        mov     a, e
        adi     ROOM_STATES
        mov     e, a
        ldax    d
        call    .store
        pop     d
        inx     d
        jnz     .cell
        ret
.missing:
        mov     m, c
        mvi     a, 0
.missing_state equ $ - 1
        call    .store
        jnz     .missing
        ret

.store: push    h
        lxi     d, TO_ATTR
        dad     d
        mov     m, a
        dad     d
        mov     m, d
        dad     d
        mov     m, d
        pop     h
        ora     a                       ; State 0 is frame 0.
        cnz     store_frame
        inr     l
        dcr     b
        ret

; In:       HL = a cell in ID, A = its state
; Clobbers: A, DE, flags
store_frame:
        push    b
        mov     c, a
        call    frame_of
        xchg
        lxi     h, TO_FRAME
        dad     d
        mov     m, a
        xchg
        pop     b
        ret

; In:       C = a room or 0, E = ROOM_LEFT, ROOM_UP or ROOM_DOWN
; Out:      A = the room on that side, or 0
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
        xchg
        cpi     low(ID) + 1             ; In column 0, a kind that stands still is in state 255.
        sbb     a
        lxi     h, Motion.own
        dad     d
        ana     m
        add     a
        assert  STILL_NEXT_DOOR == 80h
        sbb     a
        ora     c
        mov     c, a
        inx     h
        xra     a
        cmp     m
        jz      .sliding

        push    d
        mov     d, a
.stretch:                               ; Of states: how many less one, and a list as for OP_PICK.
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
        jmp     .stretch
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
