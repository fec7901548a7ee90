; Makes actors of the objects in the map.

; Our own bytes in an actor.
KIND            equ     Actor.extra
ACROSS          equ     Actor.extra + 1 ; Pixels in a frame, signed.
DOWN            equ     Actor.extra + 2

BOX             equ     8               ; What collides of a picture of 12 x 12.
POSE_FRAMES     equ     2               ; The frames for which a picture stays: a power of two.

        section game.cast.models
knight_model:
        actor_model knight_0, knight_inks, BOX, BOX
bat_model:
        actor_model bat_0, ink_red, BOX, BOX
ghost_model:
        actor_model ghost_0, ink_green, BOX, BOX

; Green, red and yellow also suit a TV, on which the other colours blink.
knight_inks:
        dz      INK_RED, 2, INK_YELLOW

        section game.cast.variables
knight: ds      2                       ; The address of his actor.

        section game.cast

; Has the library work out each picture now, so that no frame of the game has to.
;
; Clobbers: A, BC, DE, HL, flags
cast_prepare:
        for     facing, SPRITE_PLAIN, SPRITE_MIRRORED
        actors_prepare_table knight_walk, knight_walk_count, knight_inks, facing
        actors_prepare_table bat_fly, bat_fly_count, ink_red, facing
        actors_prepare_table ghost_float, ghost_float_count, ink_green, facing
        endm
        ret

; Puts the knight and the monsters where the map has them.
;
; Clobbers: A, BC, DE, HL, flags
cast_enter:
        call    actors_clear
        lxi     h, cast_add
        jmp     map_each_object

; In:       A = the kind of an object, DE = its record
; Clobbers: A, BC, DE, HL, flags
cast_add:
        push    d
        push    psw
        lxi     d, bat_model
        cpi     castle_kind_bat
        jz      .model
        lxi     d, ghost_model
        cpi     castle_kind_ghost
        jz      .model
        lxi     d, knight_model
.model: call    actor_add
        pop     b
        pop     d
        assert  castle_most_objects <= ACTOR_COUNT, "a room has too many objects: raise ACTOR_COUNT"
        mov     a, b
        actor_set KIND
        cpi     castle_kind_knight
        jnz     .speed
        shld    knight
.speed: object_get castle_field_across
        actor_set ACROSS
        object_get castle_field_down
        actor_set DOWN
        jmp     actor_put_at_object

; Turns an actor to where it goes.
;
; In:       HL = the actor, A = its pixels across; with 0 it stays as it is
; Clobbers: A, flags
cast_face:
        ora     a
        rz
        mvi     a, SPRITE_PLAIN
        jp      .turn
        mvi     a, SPRITE_MIRRORED
.turn:  actor_set Actor.facing
        ret

; Goes on to an actor's next picture, if it is time.
;
; In:       HL = the actor, DE = a table of pictures, B = how many it has
; Clobbers: A, DE, flags
cast_animate:
        lda     clock
        ani     POSE_FRAMES - 1
        rnz
        mov     a, b
        jmp     actor_play
