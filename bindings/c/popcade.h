// Popcade: a deterministic rules engine and replay recorder for match-3, Puyo Puyo and Old Maid.
// Generated from crates/ffi by bindings/generate; do not edit. MIT OR Apache-2.0.
//
// Errors     A call that can fail returns a PopcadeError, which is 0 if it did not. Otherwise
//            `*out` is null or zero, and popcade_error_message() says why.
// Ownership  What a call gives through `**out` is yours, and outlives whatever it came from. Free a
//            handle (level, playthrough, playback, playtest, log) by its own function, and anything
//            else by popcade_free(), which also frees all that it points at. Freeing null is fine.
//            The library keeps no pointer that you pass.
// Arguments  Text is UTF-8, and ends in a NUL unless it comes with a length. A null pointer is an
//            error unless its comment allows it, but an array of no entries may be null. Any other
//            pointer must be valid.
// Threads    Any thread may use any handle. While a call takes one as non-const, no other call may
//            have it.
// Growth     Enums gain values, so give each switch a default. Results gain fields at their ends,
//            and other structs in their `reserved` fields, so set the structs that you pass to
//            zero before you fill them in.

#ifndef POPCADE_H
#define POPCADE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The version of this interface. It rises by one with each release that adds to it, and a
// library serves every program that was compiled for its own version or a lower one.
#define POPCADE_ABI_VERSION 2

// The most bytes in any array. A longer one is refused unread, as is a negative length.
#define POPCADE_MAX_BYTES 1073741824

// What went wrong. Those from 1 to 99 are refusals of a move, which change nothing.
typedef enum PopcadeError {
  // Nothing did.
  POPCADE_ERROR_NONE = 0,
  // Nothing would come of the swap or the tap. A game shows the pieces bounce back.
  POPCADE_ERROR_NO_MATCH = 1,
  // The cells do not touch.
  POPCADE_ERROR_NOT_NEIGHBORS = 2,
  // A piece is locked or missing, a pair cannot be steered there, or no shuffle would help.
  POPCADE_ERROR_CANNOT_MOVE = 3,
  // The level has no such booster, or none is left.
  POPCADE_ERROR_NO_BOOSTER = 4,
  // The game has ended.
  POPCADE_ERROR_OVER = 5,
  // It names no cell, no card, or no move of this game at all.
  POPCADE_ERROR_NO_SUCH_MOVE = 6,
  // A pointer is null, or a length or a number is out of range.
  POPCADE_ERROR_BAD_ARGUMENT = 100,
  // Some text is not UTF-8, or is not the level, field, hand or name that it should be.
  POPCADE_ERROR_BAD_TEXT = 101,
  // The bytes are not a replay or a save, or not one that can be used so.
  POPCADE_ERROR_NOT_A_REPLAY = 102,
  // Some of the bytes were changed or lost.
  POPCADE_ERROR_DAMAGED = 103,
  // A later release wrote the bytes, with something that this one does not know.
  POPCADE_ERROR_TOO_NEW = 104,
  // The save is of another level, or of another version of this one.
  POPCADE_ERROR_OTHER_LEVEL = 105,
  // Something in the log of another engine cannot be recorded.
  POPCADE_ERROR_BAD_LOG = 106,
  // A bug in Popcade. Do nothing more with the handle but free it.
  POPCADE_ERROR_INTERNAL = 107,
} PopcadeError;

// The parts of a table.
typedef enum PopcadeArea {
  // Where pieces match and fall: a match-3 board, or a Puyo field with its hidden row.
  POPCADE_AREA_BOARD = 0,
  // Under a match-3 board's floor.
  POPCADE_AREA_UNDER = 1,
  // Under a match-3 board's pieces, where jelly lies.
  POPCADE_AREA_FLOOR = 2,
  // Over a match-3 board's pieces, where locks are.
  POPCADE_AREA_COVER = 3,
  // The pairs to come, a column for each.
  POPCADE_AREA_QUEUE = 4,
  // The hands, a row for each seat.
  POPCADE_AREA_HAND = 5,
  // The discarded cards.
  POPCADE_AREA_PILE = 6,
  // The card that is set aside unseen.
  POPCADE_AREA_ASIDE = 7,
  // Any other grid. The legend has its name.
  POPCADE_AREA_OTHER = 8,
} PopcadeArea;

// The colours of tiles and puyos.
typedef enum PopcadeColor {
  // It has none.
  POPCADE_COLOR_NONE = 0,
  // Red, which is 1 in a level file.
  POPCADE_COLOR_RED = 1,
  // Green.
  POPCADE_COLOR_GREEN = 2,
  // Blue.
  POPCADE_COLOR_BLUE = 3,
  // Yellow.
  POPCADE_COLOR_YELLOW = 4,
  // Purple.
  POPCADE_COLOR_PURPLE = 5,
  // Orange.
  POPCADE_COLOR_ORANGE = 6,
  // Cyan.
  POPCADE_COLOR_CYAN = 7,
} PopcadeColor;

// What a piece is, apart from its colour.
typedef enum PopcadePieceKind {
  // A plain tile, or a puyo.
  POPCADE_PIECE_KIND_PLAIN = 0,
  // A striped tile that clears its row.
  POPCADE_PIECE_KIND_ROW = 1,
  // A striped tile that clears its column.
  POPCADE_PIECE_KIND_COLUMN = 2,
  // A wrapped tile.
  POPCADE_PIECE_KIND_WRAPPED = 3,
  // A wrapped tile between its two blasts.
  POPCADE_PIECE_KIND_ARMED = 4,
  // A colour bomb.
  POPCADE_PIECE_KIND_COLOR_BOMB = 5,
  // A garbage puyo.
  POPCADE_PIECE_KIND_GARBAGE = 6,
  // A playing card.
  POPCADE_PIECE_KIND_CARD = 7,
  // What a level or another engine declares, such as a crate or jelly. The legend tells which.
  POPCADE_PIECE_KIND_ELEMENT = 8,
  // A special that flies to another cell.
  POPCADE_PIECE_KIND_FLYER = 9,
  // A hard garbage puyo.
  POPCADE_PIECE_KIND_HARD_GARBAGE = 10,
} PopcadePieceKind;

// How a game ended.
typedef enum PopcadeOutcome {
  // It has not.
  POPCADE_OUTCOME_NONE = 0,
  // The goals were met.
  POPCADE_OUTCOME_WON = 1,
  // The goals were missed, or the player died.
  POPCADE_OUTCOME_LOST = 2,
  // The moves ran out, and there was no goal.
  POPCADE_OUTCOME_FINISHED = 3,
  // The rules allow no way on, or one of their caps was reached.
  POPCADE_OUTCOME_STUCK = 4,
  // Play among several seats would never have ended.
  POPCADE_OUTCOME_STALEMATE = 5,
  // One seat lost, and the others did not.
  POPCADE_OUTCOME_LOSER = 6,
} PopcadeOutcome;

// The form of a blast.
typedef enum PopcadeBlastKind {
  // A beam to the left and right.
  POPCADE_BLAST_KIND_ROW = 0,
  // A beam up and down.
  POPCADE_BLAST_KIND_COLUMN = 1,
  // Beams both ways, one or three cells wide.
  POPCADE_BLAST_KIND_CROSS = 2,
  // The cells around the source.
  POPCADE_BLAST_KIND_SQUARE = 3,
  // Every piece of one colour.
  POPCADE_BLAST_KIND_COLOR = 4,
  // The whole board.
  POPCADE_BLAST_KIND_BOARD = 5,
  // One cell.
  POPCADE_BLAST_KIND_CELL = 6,
  // A flyer leaves its cell.
  POPCADE_BLAST_KIND_TAKE_OFF = 7,
} PopcadeBlastKind;

// What sets off a blast.
typedef enum PopcadeTrigger {
  // Its special was in one of the wave's matches.
  POPCADE_TRIGGER_MATCH = 0,
  // An earlier blast of the wave reached its special.
  POPCADE_TRIGGER_BLAST = 1,
  // The player swapped its special.
  POPCADE_TRIGGER_SWAP = 2,
  // It is the second blast of a wrapped tile.
  POPCADE_TRIGGER_ARMED = 3,
  // The player used a booster.
  POPCADE_TRIGGER_BOOSTER = 4,
  // The bonus after a win fired it.
  POPCADE_TRIGGER_BONUS = 5,
  // The player tapped its special.
  POPCADE_TRIGGER_TAP = 6,
  // One of the wave's flights landed.
  POPCADE_TRIGGER_FLIGHT = 7,
  // An element asked for it in an earlier wave.
  POPCADE_TRIGGER_ELEMENT = 8,
} PopcadeTrigger;

// What an element does in a reaction.
typedef enum PopcadeReactionKind {
  // It puts pieces on the table.
  POPCADE_REACTION_KIND_PUT = 0,
  // It gives tiles its colour.
  POPCADE_REACTION_KIND_PAINT = 1,
  // It adds to a goal.
  POPCADE_REACTION_KIND_COUNT = 2,
  // It asks for a blast in the next wave.
  POPCADE_REACTION_KIND_BLAST = 3,
  // It gets back its hit points.
  POPCADE_REACTION_KIND_HEAL = 4,
  // It changes places with a piece.
  POPCADE_REACTION_KIND_STEP = 5,
} PopcadeReactionKind;

// The kinds of animation.
typedef enum PopcadeBeatKind {
  // Pieces are dealt: the opening board, cards, the next pair.
  POPCADE_BEAT_KIND_DEAL = 0,
  // Pieces are taken from one place to another: a swap, a shuffle, a placed pair, a drawn card.
  POPCADE_BEAT_KIND_CARRY = 1,
  // Pieces pop, crack, change or appear where they stand.
  POPCADE_BEAT_KIND_CLEAR = 2,
  // Pieces fall or close up, and new ones drop in.
  POPCADE_BEAT_KIND_FALL = 3,
} PopcadeBeatKind;

// The four things that can happen to a piece.
typedef enum PopcadeAction {
  // It is new, and may go on to fall.
  POPCADE_ACTION_APPEAR = 0,
  // It goes somewhere else.
  POPCADE_ACTION_MOVE = 1,
  // It becomes another piece where it stands: it cracks, counts down or turns special.
  POPCADE_ACTION_CHANGE = 2,
  // It is gone.
  POPCADE_ACTION_LEAVE = 3,
} PopcadeAction;

// What a counter counts.
typedef enum PopcadeCounterKind {
  // The score, which may also be a goal.
  POPCADE_COUNTER_KIND_SCORE = 0,
  // The moves left.
  POPCADE_COUNTER_KIND_MOVES_LEFT = 1,
  // Progress toward a goal.
  POPCADE_COUNTER_KIND_GOAL = 2,
  // Anything else, such as boosters or the best chain.
  POPCADE_COUNTER_KIND_OTHER = 3,
  // The clock of a match, in frames of which 60 make a second. Its count opens a beat, and
  // all that follows up to the next happens on that frame.
  POPCADE_COUNTER_KIND_CLOCK = 4,
} PopcadeCounterKind;

// What a seat can do, or how it did.
typedef enum PopcadeStanding {
  // It is this seat's move.
  POPCADE_STANDING_TO_MOVE = 0,
  // It is another seat's move.
  POPCADE_STANDING_WAITING = 1,
  // It met the goals, or another seat lost.
  POPCADE_STANDING_WON = 2,
  // It missed the goals, or lost to the others.
  POPCADE_STANDING_LOST = 3,
  // The game ended with no winner or loser.
  POPCADE_STANDING_ENDED = 4,
} PopcadeStanding;

// A verification in a word. A server accepts only a sound replay.
typedef enum PopcadeVerdict {
  // Something is wrong.
  POPCADE_VERDICT_FAILED = 0,
  // Nothing is wrong, but the file is unfinished or some check could not run.
  POPCADE_VERDICT_PARTIAL = 1,
  // Every check that applies ran to the file's end, and passed.
  POPCADE_VERDICT_SOUND = 2,
} PopcadeVerdict;

// The kinds of move.
typedef enum PopcadeMoveKind {
  // There is no move.
  POPCADE_MOVE_KIND_NONE = 0,
  // Match-3: drags a piece onto its neighbour.
  POPCADE_MOVE_KIND_SWAP = 1,
  // Match-3: taps a cluster or a special.
  POPCADE_MOVE_KIND_TAP = 2,
  // A booster: a swap that need not match.
  POPCADE_MOVE_KIND_FREE_SWAP = 3,
  // A booster: blasts one cell.
  POPCADE_MOVE_KIND_HAMMER = 4,
  // A booster: shuffles the plain tiles.
  POPCADE_MOVE_KIND_SHUFFLE = 5,
  // A booster: adds moves, also after the last one.
  POPCADE_MOVE_KIND_EXTRA_MOVES = 6,
  // Puyo: places the pair.
  POPCADE_MOVE_KIND_PLACE = 7,
  // Old Maid: draws a card.
  POPCADE_MOVE_KIND_DRAW = 8,
} PopcadeMoveKind;

// Where the child of a Puyo pair stands, seen from its axis.
typedef enum PopcadeSide {
  // Above it.
  POPCADE_SIDE_UP = 0,
  // To its right.
  POPCADE_SIDE_RIGHT = 1,
  // Below it.
  POPCADE_SIDE_DOWN = 2,
  // To its left.
  POPCADE_SIDE_LEFT = 3,
} PopcadeSide;

// A level of any of the games. It never changes, so threads may share one.
typedef struct PopcadeLevel PopcadeLevel;

// One game of your own engine, on one grid, as it is played. It makes an ordinary replay, which
// `popcade_verify` holds to the laws that you chose.
//
// Only a bad argument fails at once. The first call that cannot be logged, such as one with an
// unknown piece, is reported by `popcade_log_finish`, with its move.
typedef struct PopcadeLog PopcadeLog;

// A replay, one of its games, and a place between two moves of that game. It gives the same
// frames as the game that was recorded.
typedef struct PopcadePlayback PopcadePlayback;

// A bot playing a level many times. It goes on only when it is advanced, so its caller can show
// progress, or stop. The last report depends on neither the slices nor the threads.
typedef struct PopcadePlaytest PopcadePlaytest;

// A game in play, with its past. It records as it goes.
typedef struct PopcadePlaythrough PopcadePlaythrough;

// What a level is called.
typedef struct PopcadeLevelInfo {
  // `match3`, `puyo`, `puyo-versus` or `maid`.
  const char *game;
  // The name that its designer gave it, or null.
  const char *name;
  // A level file that has all its settings.
  const char *text;
} PopcadeLevelInfo;

// A fixed thing on a grid, such as an `exit`.
typedef struct PopcadeFixture {
  // What it is.
  const char *name;
  // Its row.
  uint32_t row;
  // Its column.
  uint32_t column;
  uint64_t reserved;
} PopcadeFixture;

// A board, a layer of one, or the players' hands.
typedef struct PopcadeGridInfo {
  // Its name.
  const char *name;
  // The part of the table that it is.
  enum PopcadeArea area;
  // Its rows, the hidden ones included.
  uint32_t rows;
  // Its columns.
  uint32_t columns;
  // How many rows at the top are out of play, like Puyo's 13th.
  uint32_t hidden_rows;
  // For each of its cells, row by row, whether it is missing from the grid.
  const bool *holes;
  // The fixed things to draw on it.
  const struct PopcadeFixture *fixtures;
  size_t fixture_count;
  uint64_t reserved[4];
} PopcadeGridInfo;

// A kind of piece.
typedef struct PopcadePieceInfo {
  // Its name, such as `red row` or `crate`.
  const char *name;
  // A character or three to show in text.
  const char *glyph;
  // The artwork that Popcade's own viewers draw.
  const char *shape;
  // The mark that they draw over it, or null.
  const char *badge;
  // The colours that an element still needs. Of a large one, only the bottom left part tells.
  const enum PopcadeColor *needs;
  size_t need_count;
  // Its colour.
  enum PopcadeColor color;
  // What it is.
  enum PopcadePieceKind kind;
  // The tint that Popcade's own viewers give it, as 0xRRGGBB.
  uint32_t rgb;
  // A large element is a piece in each of its cells. This is the whole's rows, and else 1.
  uint16_t rows;
  // The whole's columns.
  uint16_t columns;
  // This part's row in the whole, from 0 at the top.
  uint16_t part_row;
  // This part's column in the whole.
  uint16_t part_column;
  // Whether it is a linked element with no hit point left, which waits for the others.
  bool is_spent;
  uint64_t reserved[4];
} PopcadePieceInfo;

// A counter.
typedef struct PopcadeCounterInfo {
  // Its name.
  const char *name;
  // The value that it must reach if it is a goal, or null.
  const int64_t *target;
  uint64_t reserved[2];
} PopcadeCounterInfo;

// What a game's grids, pieces and counters are. Cells, pieces and counts have indexes into it.
typedef struct PopcadeLegend {
  // The grids, from the back to the front.
  const struct PopcadeGridInfo *grids;
  size_t grid_count;
  // The kinds of piece.
  const struct PopcadePieceInfo *pieces;
  size_t piece_count;
  // The counters.
  const struct PopcadeCounterInfo *counters;
  size_t counter_count;
} PopcadeLegend;

// A move of any game. Rows and columns count from 0 at the top left. Fields that its kind does
// not use are 0.
typedef struct PopcadeMove {
  // A `PopcadeMoveKind`.
  uint32_t kind;
  // The row of the cell that is dragged, tapped or hammered.
  int32_t row;
  // Its column; or that of a pair's axis; or the slot of the card that is drawn.
  int32_t column;
  // The row where a dragged piece lands.
  int32_t to_row;
  // The column where it lands.
  int32_t to_column;
  // The `PopcadeSide` of a pair's child.
  uint32_t side;
  uint64_t reserved;
} PopcadeMove;

// What a logged game is made of.
typedef struct PopcadeLogOptions {
  // The game's name.
  const char *name;
  // Its laws, such as `order, compaction, lines`; or `match3` or `samegame` for all of theirs.
  const char *laws;
  // The names of its pieces.
  const char *const *pieces;
  size_t piece_count;
  // The names of its counters. The one named `score` is the game's score.
  const char *const *counters;
  size_t counter_count;
  // The rows of its grid.
  uint32_t rows;
  // The columns.
  uint32_t columns;
  // Whether each row is a hand, which closes up leftward. On a board, pieces fall.
  bool is_hands;
  uint64_t reserved[4];
} PopcadeLogOptions;

// A cell of a logged game, from 0 at the top left.
typedef struct PopcadeLogCell {
  // Its row.
  uint32_t row;
  // Its column.
  uint32_t column;
} PopcadeLogCell;

// Some bytes: a save or a replay.
typedef struct PopcadeBytes {
  // The first of them.
  const uint8_t *data;
  // Their number.
  size_t length;
} PopcadeBytes;

// Some text.
typedef struct PopcadeText {
  // UTF-8, with a NUL after it.
  const char *text;
  // Its bytes, without the NUL.
  size_t length;
} PopcadeText;

// Where a playback is.
typedef struct PopcadePlaybackInfo {
  // The number of games in the replay.
  uint64_t games;
  // The one that is selected, from 0.
  uint64_t game;
  // Its seed, or null if it has none.
  const uint64_t *seed;
  // The text of its level, or null if it is a game of another engine.
  const char *level;
  // Why it could not be read to its end, or null. The frames before that can be watched.
  const char *damage;
  // The number of its first frame: 0, unless its start is not in the file.
  uint32_t first_frame;
  // One more than the number of its last frame.
  uint32_t end_frame;
  // The number of the frame that comes next.
  uint32_t position;
} PopcadePlaybackInfo;

// A place on the table.
typedef struct PopcadeCell {
  // The part of the table that it is in.
  enum PopcadeArea area;
  // The same, as an index into the legend's grids.
  uint16_t grid;
  // From 0 at the top. In the hands, the seat.
  uint16_t row;
  // From 0 at the left.
  uint16_t column;
  uint16_t reserved;
} PopcadeCell;

// The way of a flyer, which lands as its wave begins.
typedef struct PopcadeFlight {
  // Where it took off.
  struct PopcadeCell from;
  // Where it lands.
  struct PopcadeCell to;
  uint64_t reserved[2];
} PopcadeFlight;

// A piece, with all that it takes to choose its sprite.
typedef struct PopcadePiece {
  // Stays with it until it leaves the table, through undo, saves and replays too.
  uint64_t id;
  // Its colour.
  enum PopcadeColor color;
  // What it is.
  enum PopcadePieceKind kind;
  // An index into the legend's pieces, for its name and artwork.
  uint16_t entry;
  // An element's hit points if it has several, or a countdown; else 0.
  uint16_t number;
  // A card's id: 0 to 51 run from ace to king through spades, hearts, diamonds and clubs, and
  // 52 is the joker. Any other piece has -1.
  int32_t card;
  uint64_t reserved;
} PopcadePiece;

// A piece, and where it stands.
typedef struct PopcadePlacedPiece {
  // The piece.
  struct PopcadePiece piece;
  // Where it stands.
  struct PopcadeCell cell;
} PopcadePlacedPiece;

// Pieces that belong together: runs that touch, a cluster, a group of puyos, a pair of cards.
typedef struct PopcadeMatch {
  // The pieces, as they stood.
  const struct PopcadePlacedPiece *pieces;
  size_t piece_count;
  // Their share of the wave's points.
  int64_t points;
  // The special that they earn, or null.
  const struct PopcadePlacedPiece *made;
  uint64_t reserved[2];
} PopcadeMatch;

// A special, a pair of them or a booster, and the cells that it strikes.
typedef struct PopcadeBlast {
  // Its form.
  enum PopcadeBlastKind kind;
  // What set it off.
  enum PopcadeTrigger trigger;
  // The index in the wave of the match, blast or flight that did; else -1.
  int32_t trigger_index;
  // Where it starts.
  struct PopcadeCell source;
  // What stands there, or null.
  const struct PopcadePiece *piece;
  // The cells that it reaches.
  const struct PopcadeCell *cells;
  size_t cell_count;
  uint64_t reserved[2];
} PopcadeBlast;

// Something that an element does when it is hit, is destroyed or a move ends.
typedef struct PopcadeReaction {
  // What it does.
  enum PopcadeReactionKind kind;
  // Where the element is.
  struct PopcadeCell source;
  // The cells that it acts on.
  const struct PopcadeCell *cells;
  size_t cell_count;
  uint64_t reserved[2];
} PopcadeReaction;

// A point on a path.
typedef struct PopcadeStop {
  // How many of the beat's ticks have passed.
  uint32_t tick;
  // Where the piece is then.
  struct PopcadeCell cell;
} PopcadeStop;

// What a beat does to one piece.
typedef struct PopcadePath {
  // The piece, as the beat leaves it.
  struct PopcadePiece piece;
  // What happens to it.
  enum PopcadeAction action;
  // Where it is and when: at least one stop. Between two it goes in a straight line.
  const struct PopcadeStop *stops;
  size_t stop_count;
  uint64_t reserved[2];
} PopcadePath;

// A change of a counter.
typedef struct PopcadeCount {
  // An index into the legend's counters.
  uint32_t counter;
  // What it counts.
  enum PopcadeCounterKind kind;
  // The amount added.
  int64_t by;
  // Its value then.
  int64_t value;
  uint64_t reserved;
} PopcadeCount;

// One animation, in which every piece moves at once.
typedef struct PopcadeBeat {
  // What kind of animation it is.
  enum PopcadeBeatKind kind;
  // How long Popcade's own viewers take over it; 0 if it only changes counters.
  uint32_t millis;
  // The steps of time that it has. Pieces fall a row in each; any other beat has one.
  uint32_t ticks;
  // A path for each piece that takes part.
  const struct PopcadePath *paths;
  size_t path_count;
  // The cells to light up.
  const struct PopcadeCell *marks;
  size_t mark_count;
  // The changes of counters.
  const struct PopcadeCount *counts;
  size_t count_count;
  uint64_t reserved[4];
} PopcadeBeat;

// All that pops at one moment, and what follows until the next such moment.
typedef struct PopcadeWave {
  // What it adds to the score.
  int64_t points;
  // The flyers that land as it begins.
  const struct PopcadeFlight *flights;
  size_t flight_count;
  // The groups that pop. In Old Maid, wave 0 has the pairs that are discarded.
  const struct PopcadeMatch *matches;
  size_t match_count;
  // The blasts, each after the one that set it off.
  const struct PopcadeBlast *blasts;
  size_t blast_count;
  // What elements do.
  const struct PopcadeReaction *reactions;
  size_t reaction_count;
  // The animations to play, one after another.
  const struct PopcadeBeat *beats;
  size_t beat_count;
  uint64_t reserved[8];
} PopcadeWave;

// A move, or the opening, and all that came of it.
typedef struct PopcadeFrame {
  // 0 for the opening; moves count from 1.
  uint32_t number;
  // Who moved; -1 in the opening, or if another engine did not say.
  int32_t seat;
  // The move. It is of no kind in the opening, or if the game's rules are not known.
  struct PopcadeMove played;
  // How the game ended, if it has with this move.
  enum PopcadeOutcome outcome;
  // The seat that lost, if that is the outcome; else -1.
  int32_t loser;
  // What the move adds to the score.
  int64_t points;
  // What happened. Wave 0 is always there, and holds what comes before anything pops.
  const struct PopcadeWave *waves;
  size_t wave_count;
  // The value of each of the legend's counters after the move.
  const int64_t *counters;
  size_t counter_count;
} PopcadeFrame;

// All that there is to draw, between two moves.
typedef struct PopcadeTable {
  // Every piece, from the back to the front.
  const struct PopcadePlacedPiece *pieces;
  size_t piece_count;
  // The value of each of the legend's counters.
  const int64_t *counters;
  size_t counter_count;
} PopcadeTable;

// How a playtest is run.
typedef struct PopcadePlaytestOptions {
  // A name that `popcade --bot` takes; null is `target`.
  const char *bot;
  // The games to play: at least 1.
  uint64_t games;
  // The first game's seed. Each next game has the next.
  uint64_t seed;
  // The threads that share a slice; 0 is one for each core.
  uint32_t threads;
  uint64_t reserved[4];
} PopcadePlaytestOptions;

// How the bot has done so far. Rates are from 0 to 1.
typedef struct PopcadePlaytestReport {
  // The games played.
  uint64_t games;
  // Those won within the move limit.
  uint64_t wins;
  // Their share.
  double pass_rate;
  // The low end of its 95% interval.
  double pass_rate_low;
  // The high end.
  double pass_rate_high;
  // The mean score.
  double mean_score;
  // The pass rate under a limit of 0 moves, of 1, and so on. Empty without goals.
  const double *pass_rate_by_moves;
  size_t pass_rate_count;
  // Every figure, with the keys of `popcade playtest --json`.
  const char *json;
} PopcadePlaytestReport;

// A list of moves.
typedef struct PopcadeMoves {
  // The moves, in order.
  const struct PopcadeMove *moves;
  size_t move_count;
} PopcadeMoves;

// How far a goal has come.
typedef struct PopcadeGoal {
  // A colour, an element, a special or `score`; in Puyo, the goal in words.
  const char *name;
  // The amount asked for. A goal that is simply met or not asks for 1.
  uint64_t target;
  // The amount still missing; 0 once it is met.
  uint64_t left;
  // The index of the counter that follows it move by move, or -1.
  int32_t counter;
  uint32_t reserved[3];
} PopcadeGoal;

// How a game stands for one seat: what a game shows beside its board.
typedef struct PopcadeStatus {
  // What the seat can do, or how it did.
  enum PopcadeStanding standing;
  // Whose move it is, from 0.
  uint32_t seat_to_move;
  // In Old Maid, the seat that the next card is drawn from; else -1.
  int32_t giver;
  // How the game ended. A booster can revive a game that was lost.
  enum PopcadeOutcome outcome;
  // The seat that lost, if that is the outcome; else -1.
  int32_t loser;
  // The stars earned: none without a win.
  uint32_t stars;
  // The score so far.
  uint64_t score;
  // The moves made so far, by all seats and boosters too.
  uint32_t moves_played;
  // The moves left, or -1 in a game with no limit.
  int32_t moves_left;
  // The level's goals, in its order.
  const struct PopcadeGoal *goals;
  size_t goal_count;
} PopcadeStatus;

// A remark to keep in a replay, such as the build or the device.
typedef struct PopcadeNote {
  // What it is about.
  const char *key;
  // What it says.
  const char *value;
} PopcadeNote;

// One step of a chain.
typedef struct PopcadeChainStep {
  // The field on which it pops.
  const char *field;
  // A field of what goes, garbage included, and nothing else.
  const char *cleared;
  // Its points.
  uint32_t score;
  uint64_t reserved[2];
} PopcadeChainStep;

// What a Puyo chain came to. A field is 13 lines from the top, in the symbols that were typed.
typedef struct PopcadeChain {
  // Its steps. Their number is the chain's length.
  const struct PopcadeChainStep *steps;
  size_t step_count;
  // The points of all steps.
  uint32_t score;
  // The garbage that the points alone would send.
  uint32_t garbage;
  // Whether the chain left nothing.
  bool all_clear;
  // Whether some puyo was over a gap at the start.
  bool floating;
  // The field at the end.
  const char *final_field;
  // Where the text could have been read in another way, a line for each place; often empty.
  const char *warnings;
} PopcadeChain;

// Two slots of a hand, from 0 at the left.
typedef struct PopcadePair {
  // The one on the left.
  uint32_t first;
  // The one on the right.
  uint32_t second;
} PopcadePair;

// A hand's pairs. A card is its id, as in a piece, and an empty slot is -1.
typedef struct PopcadePairs {
  // The pairs, in the order of discarding.
  const struct PopcadePair *pairs;
  size_t pair_count;
  // The hand as it was read.
  const int8_t *hand;
  // The hand without its pairs, closed up to the left.
  const int8_t *after;
  // The length of each of those two.
  size_t slot_count;
  // Where the text could have been read in another way, a line for each place; often empty.
  const char *warnings;
} PopcadePairs;

// What a server holds an upload to. Whatever is null or 0 is not claimed.
typedef struct PopcadeClaim {
  // The level that every game must be of. Its name and stars do not count.
  const struct PopcadeLevel *level;
  // The seed that every game must have.
  const uint64_t *seed;
  // The score that every game must end on.
  const uint64_t *score;
  // The most work, in units of at most about 50 ns. With 0, a claim gets a few seconds' worth.
  uint64_t budget;
  // Whether a game may have other numbers of boosters than the level gives.
  bool allow_boosters;
  uint64_t reserved[4];
} PopcadeClaim;

// How often a booster was used.
typedef struct PopcadeBoosterUse {
  // Its key in level files, such as `hammer`.
  const char *name;
  // Its uses.
  uint32_t uses;
  uint32_t reserved;
} PopcadeBoosterUse;

// What was checked, and the first thing that was wrong.
typedef struct PopcadeVerification {
  // All of it in a word.
  enum PopcadeVerdict verdict;
  // How the game ended. This and the next three are given only for a file of one game, which
  // was played again without a failure.
  enum PopcadeOutcome outcome;
  // The seat that lost, if that is the outcome; else -1.
  int32_t loser;
  // The stars that it earned.
  uint32_t stars;
  // The boosters that it used.
  const struct PopcadeBoosterUse *boosters;
  size_t booster_count;
  // The games read.
  uint64_t games;
  // Their moves.
  uint64_t moves;
  // The highest score of a game that was played again, or null if none was.
  const uint64_t *score;
  // `damage`, `setup`, `claim`, `budget` or the name of a broken law; null without a failure.
  const char *fault;
  // The verdict and the reason for it, in one line.
  const char *summary;
  // All that `popcade verify` prints, with the boards of a failure.
  const char *text;
  // The same with the keys of `popcade verify --json`.
  const char *json;
} PopcadeVerification;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The `POPCADE_ABI_VERSION` that the library was built with.
uint32_t popcade_abi_version(void);

// The library's release, such as `0.1.0`. The text is static.
const char *popcade_version(void);

// The cause of this thread's last error, as a sentence; empty if it has had none. The text is
// the library's, and lasts until the thread's next error.
const char *popcade_error_message(void);

// The line of the text at which that error lies, from 1; or 0 if it has no place.
size_t popcade_error_line(void);

// Its column, from 1; or 0 if it has none.
size_t popcade_error_column(void);

// Reads a level file's text, a Puyo share link, or `match3`, `puyo` or `maid` for that game's
// default. The text need not end in a NUL.
enum PopcadeError popcade_level_parse(const char *text, size_t length, struct PopcadeLevel **out);

// Frees a level. Games and playtests that were started from it go on.
void popcade_level_free(struct PopcadeLevel *level);

// Its game, its name and its text.
enum PopcadeError popcade_level_info(const struct PopcadeLevel *level,
                                     struct PopcadeLevelInfo **out);

// The size and holes of its board, and the names of its pieces and counters.
enum PopcadeError popcade_level_legend(const struct PopcadeLevel *level,
                                       struct PopcadeLegend **out);

// Whether `seat` may see what is in a cell. Frames hold every card, so ask before drawing one
// face up.
enum PopcadeError popcade_level_shows(const struct PopcadeLevel *level,
                                      uint16_t grid,
                                      uint16_t row,
                                      uint16_t column,
                                      uint32_t seat,
                                      bool *out);

// Reads a move of the level's game as people type it: `3,4 right`, `tap 3,4`, `hammer 3,4`, `3N`
// or a card's slot. Text that is no move is refused as `POPCADE_ERROR_NO_SUCH_MOVE`.
enum PopcadeError popcade_level_parse_move(const struct PopcadeLevel *level,
                                           const char *text,
                                           struct PopcadeMove *out);

// Starts to log a game.
enum PopcadeError popcade_log_new(const struct PopcadeLogOptions *options, struct PopcadeLog **out);

// Frees a log, finished or not.
void popcade_log_free(struct PopcadeLog *log);

// Starts the next move. What comes before the first is the game's opening.
enum PopcadeError popcade_log_begin_move(struct PopcadeLog *log);

// Gives what your engine has in each cell, row by row: `red`, `crate:2`, or null if it is empty.
//
// Call it at the start and after each move. If a log has only boards, one after each wave, the
// swaps, pops, falls and spawns between them are worked out.
enum PopcadeError popcade_log_board(struct PopcadeLog *log,
                                    const char *const *pieces,
                                    size_t count);

// A piece appears in each of some empty cells, by the verb `spawn`, `place` or `deal`.
enum PopcadeError popcade_log_enter(struct PopcadeLog *log,
                                    const char *verb,
                                    const struct PopcadeLogCell *cells,
                                    const char *const *pieces,
                                    size_t count);

// Pieces become others where they stand, by the verb `change`.
enum PopcadeError popcade_log_change(struct PopcadeLog *log,
                                     const char *verb,
                                     const struct PopcadeLogCell *cells,
                                     const char *const *pieces,
                                     size_t count);

// Pieces disappear, by the verb `pop` or `discard`. The laws of a board's matches watch `pop`.
enum PopcadeError popcade_log_leave(struct PopcadeLog *log,
                                    const char *verb,
                                    const struct PopcadeLogCell *cells,
                                    size_t count);

// Pieces move at once, each from one cell to another, by the verb `swap`, `fall`, `compact`,
// `close`, `shuffle` or `draw`. A swap is two trips.
enum PopcadeError popcade_log_carry(struct PopcadeLog *log,
                                    const char *verb,
                                    const struct PopcadeLogCell *from,
                                    const struct PopcadeLogCell *to,
                                    size_t count);

// Adds to a counter.
enum PopcadeError popcade_log_count(struct PopcadeLog *log, const char *counter, int64_t by);

// Adds a remark, such as the seed or the player's input.
enum PopcadeError popcade_log_note(struct PopcadeLog *log, const char *key, const char *value);

// Says how the game ended, as a `PopcadeOutcome`. `loser` counts only if that is the outcome.
enum PopcadeError popcade_log_end(struct PopcadeLog *log, uint32_t outcome, uint32_t loser);

// Makes the replay, even of a game that breaks its laws. Nothing more can be logged.
enum PopcadeError popcade_log_finish(struct PopcadeLog *log, struct PopcadeBytes **out);

// Makes a replay of a log in JSON Lines, as `popcade pack` does. Such a log can have several
// grids and games, holes, and verbs of its own. The text need not end in a NUL.
enum PopcadeError popcade_pack(const char *lines, size_t length, struct PopcadeBytes **out);

// A move as people type it, such as `3,4 3,5`.
enum PopcadeError popcade_move_text(const struct PopcadeMove *mv, struct PopcadeText **out);

// Opens a replay, before the opening of its first game. The bytes are copied.
enum PopcadeError popcade_playback_open(const uint8_t *replay,
                                        size_t length,
                                        struct PopcadePlayback **out);

// Frees a playback.
void popcade_playback_free(struct PopcadePlayback *playback);

// Its games and frames, and where it is among them.
enum PopcadeError popcade_playback_info(const struct PopcadePlayback *playback,
                                        struct PopcadePlaybackInfo **out);

// The legend of the selected game.
enum PopcadeError popcade_playback_legend(const struct PopcadePlayback *playback,
                                          struct PopcadeLegend **out);

// Goes to the start of a game, counted from 0. On an error nothing changes.
enum PopcadeError popcade_playback_select(struct PopcadePlayback *playback, uint64_t game);

// Goes to just before the frame of this number, or else to the game's nearer end.
enum PopcadeError popcade_playback_seek(struct PopcadePlayback *playback, uint32_t frame);

// Plays the next frame, which is null after the last.
enum PopcadeError popcade_playback_step(struct PopcadePlayback *playback,
                                        struct PopcadeFrame **out);

// Every piece and counter as it stands.
enum PopcadeError popcade_playback_table(const struct PopcadePlayback *playback,
                                         struct PopcadeTable **out);

// Sets up a playtest, and plays no game yet.
enum PopcadeError popcade_playtest_new(const struct PopcadeLevel *level,
                                       const struct PopcadePlaytestOptions *options,
                                       struct PopcadePlaytest **out);

// Frees a playtest, finished or not.
void popcade_playtest_free(struct PopcadePlaytest *playtest);

// Plays up to so many more games, and at least one. The result is whether any is left.
enum PopcadeError popcade_playtest_advance(struct PopcadePlaytest *playtest,
                                           uint64_t games,
                                           bool *out);

// The figures of the games so far; null before the first slice.
enum PopcadeError popcade_playtest_report(const struct PopcadePlaytest *playtest,
                                          struct PopcadePlaytestReport **out);

// Starts a game. The same level, seed and moves give the same game on every machine.
enum PopcadeError popcade_playthrough_new(const struct PopcadeLevel *level,
                                          uint64_t seed,
                                          struct PopcadePlaythrough **out);

// Goes on from a save, or a replay, of a game of `level`. Undo still goes back to the start, and
// the replay still holds every move.
enum PopcadeError popcade_playthrough_resume(const struct PopcadeLevel *level,
                                             const uint8_t *save,
                                             size_t length,
                                             struct PopcadePlaythrough **out);

// Copies a game, with its past and its luck to come.
enum PopcadeError popcade_playthrough_clone(const struct PopcadePlaythrough *game,
                                            struct PopcadePlaythrough **out);

// Frees a game. Its frames and other results live on.
void popcade_playthrough_free(struct PopcadePlaythrough *game);

// Frame 0, in which the pieces are dealt.
enum PopcadeError popcade_playthrough_opening(const struct PopcadePlaythrough *game,
                                              struct PopcadeFrame **out);

// Plays a move to its end. A refused move changes nothing.
enum PopcadeError popcade_playthrough_play(struct PopcadePlaythrough *game,
                                           const struct PopcadeMove *mv,
                                           struct PopcadeFrame **out);

// Plays a move that nobody watches, at the engine's full speed.
enum PopcadeError popcade_playthrough_play_quietly(struct PopcadePlaythrough *game,
                                                   const struct PopcadeMove *mv);

// The ordinary moves that can be played now, in a fixed order. Boosters are not among them.
enum PopcadeError popcade_playthrough_legal_moves(const struct PopcadePlaythrough *game,
                                                  struct PopcadeMoves **out);

// A good move, or one of no kind once the game is over. `bot` is a name that `popcade --bot`
// takes, such as `greedy` or `search:200`; null is `search`. Asking again gives the same move.
enum PopcadeError popcade_playthrough_hint(const struct PopcadePlaythrough *game,
                                           const char *bot,
                                           struct PopcadeMove *out);

// The uses left of the booster that is this `PopcadeMoveKind`; 0 for any other kind of move.
enum PopcadeError popcade_playthrough_boosters_left(const struct PopcadePlaythrough *game,
                                                    uint32_t kind,
                                                    uint32_t *out);

// Takes back the last move and gives it, or one of no kind. Draw the table afresh.
enum PopcadeError popcade_playthrough_undo(struct PopcadePlaythrough *game,
                                           struct PopcadeMove *out);

// The same for the last move of `seat`. The other seats' replies go with it.
enum PopcadeError popcade_playthrough_undo_turn(struct PopcadePlaythrough *game,
                                                uint32_t seat,
                                                struct PopcadeMove *out);

// Plays again the move that was undone last. The frame is null if there is none.
enum PopcadeError popcade_playthrough_redo(struct PopcadePlaythrough *game,
                                           struct PopcadeFrame **out);

// How the game stands for `seat`, which is 0 in a game for one.
enum PopcadeError popcade_playthrough_status(const struct PopcadePlaythrough *game,
                                             uint32_t seat,
                                             struct PopcadeStatus **out);

// Every piece and counter as it stands.
enum PopcadeError popcade_playthrough_table(const struct PopcadePlaythrough *game,
                                            struct PopcadeTable **out);

// The game as a kilobyte or so, which every later release can resume.
enum PopcadeError popcade_playthrough_save(const struct PopcadePlaythrough *game,
                                           struct PopcadeBytes **out);

// The bytes of a `.pop` file: the game as it was finally played, without the moves undone.
enum PopcadeError popcade_playthrough_replay(const struct PopcadePlaythrough *game,
                                             const struct PopcadeNote *notes,
                                             size_t note_count,
                                             struct PopcadeBytes **out);

// Runs the chain of a share link, or of a field: up to 13 rows of `.RGBYPOH` from the top, as
// lines or joined by `/`. With `settle`, floating puyos fall before anything pops.
enum PopcadeError popcade_puyo_chain(const char *field, bool settle, struct PopcadeChain **out);

// Finds the pairs of a hand such as `5S JK 5H 10D`. Cards may be ids, and `.` is an empty slot.
enum PopcadeError popcade_maid_pairs(const char *hand, struct PopcadePairs **out);

// The name of the card with this id: its rank and the symbol of its suit, or `JK`.
enum PopcadeError popcade_card_text(int32_t id, struct PopcadeText **out);

// Frees any result but a handle, with all that it points at. Null is passed over.
void popcade_free(void *result);

// Checks a replay's integrity and laws, and plays its games again. `claim` may be null. A replay
// that is damaged or false gives a verdict, not an error.
enum PopcadeError popcade_verify(const uint8_t *replay,
                                 size_t length,
                                 const struct PopcadeClaim *claim,
                                 struct PopcadeVerification **out);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* POPCADE_H */
