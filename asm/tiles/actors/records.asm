; The table of actors, and ways to fill in a record.
        once

; Reads a byte of actor HL into A, such as Actor.facing or Actor.extra + 1. Clobbers carry.
actor_get macro field
        push    h
        actor_field field
        mov     a, m
        pop     h
        endm

; Writes A to a byte of actor HL. Clobbers carry.
actor_set macro field
        push    h
        actor_field field
        mov     m, a
        pop     h
        endm

; Moves HL from an actor to one of its fields. Clobbers carry.
actor_field macro field
        assert  (field) >= 0 && (field) < Actor.size, "an actor has no such byte: raise ACTOR_EXTRA"
        push    d
        lxi     d, field
        dad     d
        pop     d
        endm

        section tiles.actors.table
; A later actor is drawn in front of an earlier one.
actors: ds      ACTOR_COUNT * Actor.size, 0

        section tiles.actors.clear

; Frees all records.
;
; Clobbers: A, B, DE, HL, flags
actors_clear:
        lxi     h, actor_remove
                                        ; Falls through.
        section tiles.actors.each

; Calls a routine for each actor that has a picture, with HL = that actor.
;
; In:       HL = the routine, which may clobber all registers
; Clobbers: A, B, DE, HL, flags, and all that the routine does
actors_each:
        xchg
        lxi     h, actors
        mvi     b, ACTOR_COUNT
.actor: push    b
        push    d
        push    h
        mov     a, m
        inx     h
        ora     m
        dcx     h
        cnz     .routine
        pop     h
        lxi     d, Actor.size
        dad     d
        pop     d
        pop     b
        dcr     b
        jnz     .actor
        ret
.routine:
        push    d
        ret

        section tiles.actors.add

; Takes the first free record, and fills it in from a model. Its extra bytes become 0.
;
; In:       DE = the model, as `actor_model` writes it
; Out:      HL = the actor, or carry if no record is free
; Clobbers: A, BC, DE
actor_add:
        lxi     h, actors
        mvi     b, ACTOR_COUNT
.actor: mov     a, m
        inx     h
        ora     m
        dcx     h
        jz      .free
        actor_field Actor.size - 1
        inx     h
        dcr     b
        jnz     .actor
        stc
        ret
.free:  push    h
        mvi     b, Actor.extra
.byte:  ldax    d
        mov     m, a
        inx     d
        inx     h
        dcr     b
        jnz     .byte
        if      ACTOR_EXTRA > 0
        mvi     c, ACTOR_EXTRA
.extra: mov     m, b
        inx     h
        dcr     c
        jnz     .extra
        endif
        pop     h
        ret

        section tiles.actors.remove

; Frees a record. The next actors_draw takes the actor off the screen.
;
; In:       HL = the actor
; Clobbers: DE
actor_remove:
        lxi     d, 0
                                        ; Falls through.
        section tiles.actors.show

; In:       HL = an actor, DE = its new picture
actor_show:
        mov     m, e
        inx     h
        mov     m, d
        dcx     h
        ret

        section tiles.actors.play

; Gives an actor the next picture of a table, and after the last one the first.
;
; In:       HL = the actor, DE = the table, A = the number of its pictures
; Clobbers: A, DE, flags
actor_play:
        push    h
        actor_field Actor.step
        dcr     a
        cmp     m
        jnc     .within
        mvi     m, 0
.within:
        mov     a, m
        inr     m
        pop     h
                                        ; Falls through.
        section tiles.actors.pick

; Gives an actor one picture of a table, such as a set's or that of an Aseprite tag.
;
; In:       HL = the actor, DE = the table, A = the number of the picture
; Clobbers: DE, flags
actor_pick:
        push    h
        mov     l, a
        mvi     h, 0
        dad     h
        dad     d
        mov     e, m
        inx     h
        mov     d, m
        pop     h
        jmp     actor_show

        section tiles.actors.put_at_object

; Puts an actor at the top left corner of an object of the map.
;
; In:       HL = the actor, DE = the object
; Clobbers: BC, DE, flags
actor_put_at_object:
        push    h
        lxi     h, MapObject.x
        dad     d
        call    actor_read_point
        pop     h
        jmp     actor_put

        section tiles.actors.put_at_cell

; Puts an actor at the top left corner of a cell.
;
; In:       HL = the actor, B = column, C = row
; Clobbers: A, BC, DE, flags
actor_put_at_cell:
        push    h
        mov     a, b
        map_times_wide TILE_WIDTH
        xchg
        mov     a, c
        map_times TILE_HEIGHT
        mov     c, a
        mvi     b, 0
        pop     h
                                        ; Falls through.
        section tiles.actors.put

; In:       HL = an actor, DE = its new x, BC = its new y
; Clobbers: flags
actor_put:
        push    h
        actor_field Actor.x
        mov     m, e
        inx     h
        mov     m, d
        inx     h
        mov     m, c
        inx     h
        mov     m, b
        pop     h
        ret

        section tiles.actors.where

; In:       HL = an actor
; Out:      DE = its x, BC = its y
; Clobbers: flags
actor_where:
        push    h
        lxi     d, Actor.x
        dad     d
        call    actor_read_point
        pop     h
        ret

        section tiles.actors.read_point

; In:       HL = the address of two words
; Out:      DE and BC = those
; Clobbers: HL
actor_read_point:
        mov     e, m
        inx     h
        mov     d, m
        inx     h
        mov     c, m
        inx     h
        mov     b, m
        ret
