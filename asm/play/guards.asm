; What a guard chooses to do. He presses keys, and the same control acts on them as on the player's.
;
; Each `mind` gives A = the keys that the opponent presses in this tick.
        once

; A skill is the chances, out of 256, that he does these things, and then the ticks that he rests after a hit.
        struct  Skill
strike: ds      1
riposte:
        ds      1
parry:  ds      1
shaken_parry:
        ds      1
advance:
        ds      1
rest:   ds      1
        endstruct

TOUGH_SKILL     equ     4               ; It comes with a point of health more.
OUT_OF_REACH    equ     35              ; Distances, in units.
MEETS_RUN       equ     40
MEETS_JUMP      equ     50

        section play.skills
skills: db       75,   0,   0,   0, 255, 20
        db      100,   0, 150,  75, 200, 20
        db       75,   0, 150,  75, 200, 20
        db       75,   5, 200, 100, 200, 20
        db       75,   5, 200, 100, 255, 10
        db       50, 175, 255, 145, 255, 10
        db      100,  20, 200, 100, 200, 10
        db      220,  10, 250, 250,   0, 10
        db        0,   0,   0,   0,   0,  0
        db       60, 255, 255, 145, 255, 10
        db       40, 255, 255, 255, 100,  0
        db       60, 150, 255, 175, 100,  0
        assert  $ - skills == 12 * Skill.size

; In:       A = a field of Skill
; Out:      A = its value for the opponent
; Clobbers: DE, HL, flags
skill_value:
        lhld    skill
        assert  Skill.size == 6
        add     l
        mov     e, a
        mov     a, l
        add     a
        add     a
        add     l
        add     e
        mov     e, a
        mvi     d, 0
        lxi     h, skills
        dad     d
        mov     a, m
        ret

; In:       A = a field of Skill, B = keys
; Out:      A = those keys if its chance comes up, else 0
; Clobbers: DE, HL, flags
by_chance:
        call    skill_value
        mov     e, a
        call    mover_random
        cmp     e
        sbb     a
        ana     b
        ret

        section play.guard
        favour  SPEED

guard_mind:
        is      me.kind, SKELETON
        jnz     .human
        put     me.drawn, 1
.human: is_zero me.drawn
        jnz     fencer_mind
        is_zero other.alive
        rz
        call    distance
        mov     b, a
        cpi     -8
        jc      .listen
        call    share_row
        jz      .look                   ; He feels somebody at his back.
.listen:
        lxi     h, noise
        mov     c, m
        mvi     m, 0
        mov     a, b
        ora     a
        jp      .look
        cpi     -4
        sbb     a
        ana     c
        rz
        mvi     a, INPUT_DOWN
        ret
.look:  is_zero sight
        rz
        favour  SIZE
        lacks   plan.flags, PLAN_LAST_STAND
        jz      .draw
        is_zero tune_wanted             ; He lets his tune play first.
        jnz     press_nothing
.draw:  mvi     a, INPUT_DOWN | INPUT_FORWARD
        ret

        favour  SPEED

; With the sword drawn.
fencer_mind:
        lacks   me.traits, TRAIT_FIGHTS
        rz
        is      sight, SIGHT_HINDERED
        jz      press_nothing
        jc      .unseen
        call    distance
        mov     b, a
        jm      .far
        cpi     STRIKE_NEAREST
        jc      .too_near
        is      other.action, ACTION_STUMBLING
        jnz     .upright
        lacks   other.traits, TRAIT_REELING
        jnz     press_nothing
.upright:
        mov     a, b
        cpi     OUT_OF_REACH
        jnc     .far
        is_zero other.drawn
        mov     a, b
        jz      .unarmed
        cpi     STRIKE_REACH
        jc      .in_reach
        is_zero skill
        jz      .close_in
        is_zero patience
        jnz     press_nothing
.close_in:
        mvi     b, INPUT_FORWARD
        mvi     a, Skill.advance
        jmp     by_chance

        favour  SIZE
.unarmed:
        is_zero rest
        jnz     press_nothing
        mov     a, b
        cpi     STRIKE_REACH
        mvi     a, INPUT_BUTTON
        rc
        jmp     press_forward

.too_near:
        call    face_alike
        jnz     press_forward
        jmp     press_back

        favour  SPEED
.in_reach:
        mvi     c, 0
        role_within ROLE_RIPOSTE, ROLE_REACH, other
        jnc     .attack
        mvi     b, INPUT_UP
        is_zero shaken
        mvi     a, Skill.parry
        jz      .defend
        mvi     a, Skill.shaken_parry
.defend:
        call    by_chance
        mov     c, a
.attack:
        is_zero rest
        mov     a, c
        rnz
        role_within ROLE_RAISE, ROLE_SWING, other
        mov     a, c
        rc
        mvi     b, INPUT_BUTTON
        role_within ROLE_PARRY, ROLE_PARRIED
        assert  Skill.strike == 0 && Skill.riposte == 1
        mvi     a, 0
        ral
        call    by_chance
        ora     c
        ret

.far:   is_zero rest
        jnz     press_nothing
        call    face_alike
        jz      .approach
        mvi     c, MEETS_RUN
        role_within ROLE_RUN, ROLE_STRIDE, other
        jc      .charged
        mvi     c, MEETS_JUMP
        lacks   other.traits, TRAIT_CHARGING
        jz      .approach
.charged:
        mov     a, b
        cmp     c
        sbb     a
        ani     INPUT_BUTTON
        ret
.approach:
        call    tile_ahead
        lxi     b, 2
        cnz     tile_near
        jnz     press_forward
        jmp     press_back

        favour  SIZE
.unseen:
        is_zero dropped_out
        jnz     .follow
        is      me.kind, SKELETON
        jz      press_nothing
        mvi     a, INPUT_DOWN | INPUT_BACK
        ret

.follow:                                ; The player has fallen out of the fight.
        fetch   other.action
        call    is_hanging
        jz      press_nothing
        call    tile_ahead
        mov     a, e
        ani     TRAIT_BARRIER | TRAIT_FLOOR
        cpi     TRAIT_FLOOR
        jz      press_forward
        ora     a
        jnz     .give_up
        fetch   other.row
        lxi     h, me.row
        dcr     a
        cmp     m
        jnz     .give_up
        lxi     b, 0101h
        call    tile_near
        cpi     KIND_SPIKES
        jz      .give_up
        cpi     KIND_LOOSE
        jz      .give_up
        mov     a, e
        ani     TRAIT_BARRIER | TRAIT_FLOOR
        cpi     TRAIT_FLOOR
        jz      press_forward
.give_up:
        put     dropped_out, 0
press_back:
        mvi     a, INPUT_BACK
        ret
press_forward:
        mvi     a, INPUT_FORWARD
        ret
press_nothing:
        xra     a
        ret
