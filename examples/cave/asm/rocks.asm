; What tiles do by themselves: rocks and gems fall and roll, and blasts fade.
;
; A rock or a gem is two tiles that look alike. The one that falls has the number after the one at rest.

        section game.rocks.variables
rolled_left:
        ds      1                       ; The walk over the cells is about to meet that rock again.

        section game.rocks

; Clobbers: A, BC, DE, HL, flags
rocks_move:
        mvi     a, cave_flag_loose | cave_flag_fading
        lxi     h, rock_move
        jmp     map_each_cell

; In:       A = a loose or a fading tile, HL = its cell
; Clobbers: A, BC, DE, HL, flags
rock_move:
        call    map_flags
        mov     b, a
        ani     cave_flag_fading
        jnz     blast_fade
        lda     rolled_left
        ora     a
        jnz     .met_again
        lxi     d, MAP_COLUMNS
        xchg
        dad     d
        xchg                            ; DE = the cell below.
        ldax    d
        ora     a
        jz      .move
        call    map_flags
        mov     c, a
        ani     cave_flag_round
        jnz     .roll
.rest:  mov     a, b
        ani     cave_flag_falling
        rz
        mov     a, c
        ani     cave_flag_alive
        xchg
        jnz     blow_up
        xchg
        mov     a, m
        dcr     a
        call    map_put
        lxi     h, thud_sound
        jmp     music_effect

.roll:  dcx     h
        dcx     d
        ldax    d
        ora     m
        inx     h
        jz      .left
        inx     h
        inx     d
        inx     d
        ldax    d
        ora     m
        mov     d, h
        mov     e, l
        dcx     h
        jnz     .rest
        jmp     .move
.left:  mvi     a, 1
        sta     rolled_left
        mov     d, h
        mov     e, l
        dcx     d
.move:  mov     a, b                    ; From the cell at HL to that at DE.
        ani     cave_flag_falling
        mov     a, m
        jnz     .put
        inr     a
.put:   xchg
        call    map_put
        xchg
        xra     a
        jmp     map_put

.met_again:
        xra     a
        sta     rolled_left
        ret

        section game.blasts

; Blows up an actor and the eight cells around it. A moth leaves gems.
;
; In:       HL = the cell with its marker
; Clobbers: A, BC, DE, HL, flags
blow_up:
        mov     a, m
        mvi     b, cave_tile_glitter
        cpi     cave_tile_moth
        jz      .rows
        mvi     b, cave_tile_blast
.rows:  lxi     d, -MAP_COLUMNS - 1
        call    .row
        call    .row
        call    .row
        lxi     h, blast_sound
        jmp     music_effect
.row:   dad     d
        mvi     c, 3
.cell:  mov     a, m
        call    map_flags
        ani     cave_flag_hard
        mov     a, b
        cz      map_put
        inx     h
        dcr     c
        jnz     .cell
        lxi     d, MAP_COLUMNS - 3
        ret

; In:       HL = a cell with a stage of a blast or of glitter
; Clobbers: A, B, flags
blast_fade:
        mov     a, m
        mvi     b, 0
        cpi     cave_tile_blast + cave_tile_blast_count - 1
        jz      .put
        mvi     b, cave_tile_gem
        cpi     cave_tile_glitter + cave_tile_glitter_count - 1
        jz      .put
        mov     b, a
        inr     b
.put:   mov     a, b
        jmp     map_put
