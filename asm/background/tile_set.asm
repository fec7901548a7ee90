; The parts of a compiled tile set, and where the chosen set has them.

; `tiles.lines`: the lines at which the bands meet, from 0 up, then those at which the rows end.
ROW_ENDS        equ     BAND_COUNT + 1

; `tiles.kinds`: three tables of a byte for each kind.
NOT_IN_GROUPS   equ     0               ; A clear bit for each group that holds the kind.
OPEN_BANDS      equ     KIND_COUNT      ; The bands in which neighbours show, and IN_THE_WAY.
MOTIONS         equ     2 * KIND_COUNT  ; Half the distance from `tiles.kinds` to the kind's Motion.

; What a new frame changes. The bands of the cell on the right lie before the record: one byte for
; each FRAMES_PER_REACH frames, going back, since a door changes less the higher it is.
        struct  Motion
direct:         ds      1               ; For draw_direct: as in `tiles.b`, or 0.
own:            ds      1               ; The bands of the tile's own cell, and STILL_NEXT_DOOR.
above:          ds      1               ; Those of the cell above the right one,
above_groups:   ds      1               ; if that is in these groups.
frames:         ds      1               ; From here on, what frame_of reads.
        endstruct

        section background.tiles, in hidden, scratch
tiles:
.lines:         ds      2
.kinds:         ds      2
.c:             ds      2               ; For each kind, the distance from its byte to its script,
.b:             ds      2               ; or 0 for none.
.own:           ds      2
.front:         ds      2
.bars:          ds      2               ; Plain lines.
.directory:     ds      2
TILES_PARTS     equ     ($ - tiles) / 2

; Chooses the tile set for the rooms that are entered from now on. The set is written to while it
; is drawn from, and is whole again afterwards.
;
; In:       HL = a compiled tile set
; Clobbers: nothing
        section background.use_set
background_use_set:
        shld    locate_set.set
        ret

; Fills in `tiles`. That is left until a room is entered, as a picture may wipe the hidden columns.
;
; Clobbers: all
        section background.locate_set
locate_set:
        lxi     h, 0
.set    equ     $ - 2
        lxi     d, tiles
        mvi     a, TILES_PARTS
        ; Falls through.

; Finds parts that follow each other, each behind a word with its length.
;
; In:       HL = the first length, DE = where the addresses go, A = how many
; Clobbers: all
locate_parts:
        mov     c, m
        inx     h
        mov     b, m
        inx     h
        xchg
        mov     m, e
        inx     h
        mov     m, d
        inx     h
        xchg
        dad     b
        dcr     a
        jnz     locate_parts
        ret

; Looks up a cell's kind in one of the tables of `tiles.kinds`.
;
; In:       HL = the cell in ID, A = which table
; Out:      A = the entry, DE = its address
; Reads:    window
; Clobbers: flags
        section background.kind_entry
kind_entry:
        add     m
        xchg
        lhld    tiles.kinds
        add     l
        mov     l, a
        adc     h
        sub     l
        mov     h, a
        mov     a, m
        xchg
        ret
