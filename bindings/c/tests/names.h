// Generated from crates/ffi by bindings/generate; do not edit.
#include <popcade.h>

static inline const char *blast_kind_name(PopcadeBlastKind value) {
    switch (value) {
    case POPCADE_BLAST_KIND_ROW: return "row";
    case POPCADE_BLAST_KIND_COLUMN: return "column";
    case POPCADE_BLAST_KIND_CROSS: return "cross";
    case POPCADE_BLAST_KIND_SQUARE: return "square";
    case POPCADE_BLAST_KIND_COLOR: return "color";
    case POPCADE_BLAST_KIND_BOARD: return "board";
    case POPCADE_BLAST_KIND_CELL: return "cell";
    case POPCADE_BLAST_KIND_TAKE_OFF: return "take_off";
    }
    return "?";
}

static inline const char *trigger_name(PopcadeTrigger value) {
    switch (value) {
    case POPCADE_TRIGGER_MATCH: return "match";
    case POPCADE_TRIGGER_BLAST: return "blast";
    case POPCADE_TRIGGER_SWAP: return "swap";
    case POPCADE_TRIGGER_ARMED: return "armed";
    case POPCADE_TRIGGER_BOOSTER: return "booster";
    case POPCADE_TRIGGER_BONUS: return "bonus";
    case POPCADE_TRIGGER_TAP: return "tap";
    case POPCADE_TRIGGER_FLIGHT: return "flight";
    case POPCADE_TRIGGER_ELEMENT: return "element";
    }
    return "?";
}

static inline const char *reaction_kind_name(PopcadeReactionKind value) {
    switch (value) {
    case POPCADE_REACTION_KIND_PUT: return "put";
    case POPCADE_REACTION_KIND_PAINT: return "paint";
    case POPCADE_REACTION_KIND_COUNT: return "count";
    case POPCADE_REACTION_KIND_BLAST: return "blast";
    case POPCADE_REACTION_KIND_HEAL: return "heal";
    case POPCADE_REACTION_KIND_STEP: return "step";
    }
    return "?";
}

static inline const char *error_name(PopcadeError value) {
    switch (value) {
    case POPCADE_ERROR_NONE: return "-";
    case POPCADE_ERROR_NO_MATCH: return "no_match";
    case POPCADE_ERROR_NOT_NEIGHBORS: return "not_neighbors";
    case POPCADE_ERROR_CANNOT_MOVE: return "cannot_move";
    case POPCADE_ERROR_NO_BOOSTER: return "no_booster";
    case POPCADE_ERROR_OVER: return "over";
    case POPCADE_ERROR_NO_SUCH_MOVE: return "no_such_move";
    case POPCADE_ERROR_BAD_ARGUMENT: return "bad_argument";
    case POPCADE_ERROR_BAD_TEXT: return "bad_text";
    case POPCADE_ERROR_NOT_A_REPLAY: return "not_a_replay";
    case POPCADE_ERROR_DAMAGED: return "damaged";
    case POPCADE_ERROR_TOO_NEW: return "too_new";
    case POPCADE_ERROR_OTHER_LEVEL: return "other_level";
    case POPCADE_ERROR_BAD_LOG: return "bad_log";
    case POPCADE_ERROR_INTERNAL: return "internal";
    }
    return "?";
}

static inline const char *beat_kind_name(PopcadeBeatKind value) {
    switch (value) {
    case POPCADE_BEAT_KIND_DEAL: return "deal";
    case POPCADE_BEAT_KIND_CARRY: return "carry";
    case POPCADE_BEAT_KIND_CLEAR: return "clear";
    case POPCADE_BEAT_KIND_FALL: return "fall";
    }
    return "?";
}

static inline const char *action_name(PopcadeAction value) {
    switch (value) {
    case POPCADE_ACTION_APPEAR: return "appear";
    case POPCADE_ACTION_MOVE: return "move";
    case POPCADE_ACTION_CHANGE: return "change";
    case POPCADE_ACTION_LEAVE: return "leave";
    }
    return "?";
}

static inline const char *counter_kind_name(PopcadeCounterKind value) {
    switch (value) {
    case POPCADE_COUNTER_KIND_SCORE: return "score";
    case POPCADE_COUNTER_KIND_MOVES_LEFT: return "moves_left";
    case POPCADE_COUNTER_KIND_GOAL: return "goal";
    case POPCADE_COUNTER_KIND_OTHER: return "other";
    case POPCADE_COUNTER_KIND_CLOCK: return "clock";
    }
    return "?";
}

static inline const char *move_kind_name(PopcadeMoveKind value) {
    switch (value) {
    case POPCADE_MOVE_KIND_NONE: return "-";
    case POPCADE_MOVE_KIND_SWAP: return "swap";
    case POPCADE_MOVE_KIND_TAP: return "tap";
    case POPCADE_MOVE_KIND_FREE_SWAP: return "free_swap";
    case POPCADE_MOVE_KIND_HAMMER: return "hammer";
    case POPCADE_MOVE_KIND_SHUFFLE: return "shuffle";
    case POPCADE_MOVE_KIND_EXTRA_MOVES: return "extra_moves";
    case POPCADE_MOVE_KIND_PLACE: return "place";
    case POPCADE_MOVE_KIND_DRAW: return "draw";
    }
    return "?";
}

static inline const char *side_name(PopcadeSide value) {
    switch (value) {
    case POPCADE_SIDE_UP: return "up";
    case POPCADE_SIDE_RIGHT: return "right";
    case POPCADE_SIDE_DOWN: return "down";
    case POPCADE_SIDE_LEFT: return "left";
    }
    return "?";
}

static inline const char *color_name(PopcadeColor value) {
    switch (value) {
    case POPCADE_COLOR_NONE: return "-";
    case POPCADE_COLOR_RED: return "red";
    case POPCADE_COLOR_GREEN: return "green";
    case POPCADE_COLOR_BLUE: return "blue";
    case POPCADE_COLOR_YELLOW: return "yellow";
    case POPCADE_COLOR_PURPLE: return "purple";
    case POPCADE_COLOR_ORANGE: return "orange";
    case POPCADE_COLOR_CYAN: return "cyan";
    }
    return "?";
}

static inline const char *piece_kind_name(PopcadePieceKind value) {
    switch (value) {
    case POPCADE_PIECE_KIND_PLAIN: return "plain";
    case POPCADE_PIECE_KIND_ROW: return "row";
    case POPCADE_PIECE_KIND_COLUMN: return "column";
    case POPCADE_PIECE_KIND_WRAPPED: return "wrapped";
    case POPCADE_PIECE_KIND_ARMED: return "armed";
    case POPCADE_PIECE_KIND_COLOR_BOMB: return "color_bomb";
    case POPCADE_PIECE_KIND_GARBAGE: return "garbage";
    case POPCADE_PIECE_KIND_CARD: return "card";
    case POPCADE_PIECE_KIND_ELEMENT: return "element";
    case POPCADE_PIECE_KIND_FLYER: return "flyer";
    case POPCADE_PIECE_KIND_HARD_GARBAGE: return "hard_garbage";
    }
    return "?";
}

static inline const char *area_name(PopcadeArea value) {
    switch (value) {
    case POPCADE_AREA_BOARD: return "board";
    case POPCADE_AREA_UNDER: return "under";
    case POPCADE_AREA_FLOOR: return "floor";
    case POPCADE_AREA_COVER: return "cover";
    case POPCADE_AREA_QUEUE: return "queue";
    case POPCADE_AREA_HAND: return "hand";
    case POPCADE_AREA_PILE: return "pile";
    case POPCADE_AREA_ASIDE: return "aside";
    case POPCADE_AREA_OTHER: return "other";
    }
    return "?";
}

static inline const char *outcome_name(PopcadeOutcome value) {
    switch (value) {
    case POPCADE_OUTCOME_NONE: return "-";
    case POPCADE_OUTCOME_WON: return "won";
    case POPCADE_OUTCOME_LOST: return "lost";
    case POPCADE_OUTCOME_FINISHED: return "finished";
    case POPCADE_OUTCOME_STUCK: return "stuck";
    case POPCADE_OUTCOME_STALEMATE: return "stalemate";
    case POPCADE_OUTCOME_LOSER: return "loser";
    }
    return "?";
}

static inline const char *standing_name(PopcadeStanding value) {
    switch (value) {
    case POPCADE_STANDING_TO_MOVE: return "to_move";
    case POPCADE_STANDING_WAITING: return "waiting";
    case POPCADE_STANDING_WON: return "won";
    case POPCADE_STANDING_LOST: return "lost";
    case POPCADE_STANDING_ENDED: return "ended";
    }
    return "?";
}

static inline const char *verdict_name(PopcadeVerdict value) {
    switch (value) {
    case POPCADE_VERDICT_FAILED: return "failed";
    case POPCADE_VERDICT_PARTIAL: return "partial";
    case POPCADE_VERDICT_SOUND: return "sound";
    }
    return "?";
}
