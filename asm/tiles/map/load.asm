; Loads a screen of a map, and walks its objects. A map is:
;
;       the number of screens, the size of an object's record, and the number of tiles
;       the addresses of the MapAnimation records and of the MapScreen records
;       for each tile, the address of its bitmap and its flags
        once

        struct  MapScreen
cells:  dw                              ; A ZX0 stream.
objects:
        dw                              ; Records, up to a kind of 0.
left:   db                              ; The screens around it, or MAP_NO_SCREEN.
right:  db
above:  db
below:  db
ground: db                              ; A tile that most cells have, or MAP_NO_GROUND.
        endstruct

MAP_NO_GROUND   equ     255

; The map's own fields follow these.
        struct  MapObject
kind:   db
x:      dw                              ; Of its top left corner, in pixels from that of its screen.
y:      dw
width:  db
height: db
column: db                              ; Of the cell that has its centre.
row:    db
        endstruct

; Reads a byte of object DE into A, such as MapObject.column or a field of the map's own. Clobbers
; carry.
object_get macro field
        push    h
        lxi     h, field
        dad     d
        mov     a, m
        pop     h
        endm

        section tiles.map.screen
map_screen:
        ds      MapScreen.size
map_object_size:
        ds      1
map_animations:
        ds      2
        map_needs_load

        section tiles.map.load

; Unpacks a screen into map_cells, and copies its record to map_screen. It draws nothing.
;
; In:       HL = the map, A = the number of the screen
; Out:      carry if the map has no such screen, and then nothing changes
; Clobbers: A, BC, DE, HL
map_load:
        cmp     m
        cmc
        rc
        push    psw
        inx     h
        mov     a, m
        sta     map_object_size
        inx     h
        mov     c, m
        inx     h
        mov     e, m
        inx     h
        mov     d, m
        xchg
        shld    map_animations
        xchg
        inx     h
        mov     e, m
        inx     h
        mov     d, m
        push    d
        mvi     e, 0
.tile:  mvi     d, high(map_bitmap_lows)
        rept    3
        inx     h
        mov     a, m
        stax    d
        inr     d
        endm
        inr     e
        dcr     c
        jnz     .tile

        pop     b
        pop     psw
        map_times_wide MapScreen.size
        dad     b
        lxi     d, map_screen
        mvi     c, MapScreen.size
.byte:  mov     a, m
        stax    d
        inx     h
        inx     d
        dcr     c
        jnz     .byte

        if      exists(actors_forget)
        call    actors_forget
        endif
        lhld    map_screen + MapScreen.cells
        xchg
        lxi     b, map_cells
        call    zx0_unpack
        ora     a
        ret

        section tiles.map.objects

; Calls a routine for each object of the screen, with A = its kind and DE = its record.
;
; In:       HL = the routine, which may clobber all registers
; Clobbers: A, DE, HL, flags, and all that the routine does
map_each_object:
        xchg
        lhld    map_screen + MapScreen.objects
.object:
        mov     a, m
        ora     a
        rz
        push    d
        push    h
        xchg
        call    .routine
        lhld    map_object_size
        mvi     h, 0
        pop     d
        dad     d
        pop     d
        jmp     .object
.routine:
        pchl
