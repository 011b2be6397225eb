// Generated from crates/ffi by bindings/generate; do not edit.
// swift-format-ignore-file

/// The form of a blast.
public struct BlastKind: OpenEnum {
  /// Its number in the C interface.
  public let rawValue: UInt32

  /// The value of a number, which may be one that a later release adds.
  public init(rawValue: UInt32) { self.rawValue = rawValue }

  /// A beam to the left and right.
  public static let row = Self(rawValue: 0)
  /// A beam up and down.
  public static let column = Self(rawValue: 1)
  /// Beams both ways, one or three cells wide.
  public static let cross = Self(rawValue: 2)
  /// The cells around the source.
  public static let square = Self(rawValue: 3)
  /// Every piece of one colour.
  public static let color = Self(rawValue: 4)
  /// The whole board.
  public static let board = Self(rawValue: 5)
  /// One cell.
  public static let cell = Self(rawValue: 6)
  /// A flyer leaves its cell.
  public static let takeOff = Self(rawValue: 7)

  /// Its name, as Popcade writes it everywhere.
  public var description: String {
    switch rawValue {
    case 0: "row"
    case 1: "column"
    case 2: "cross"
    case 3: "square"
    case 4: "color"
    case 5: "board"
    case 6: "cell"
    case 7: "take_off"
    default: String(rawValue)
    }
  }
}

/// What sets off a blast.
public struct Trigger: OpenEnum {
  /// Its number in the C interface.
  public let rawValue: UInt32

  /// The value of a number, which may be one that a later release adds.
  public init(rawValue: UInt32) { self.rawValue = rawValue }

  /// Its special was in one of the wave's matches.
  public static let match = Self(rawValue: 0)
  /// An earlier blast of the wave reached its special.
  public static let blast = Self(rawValue: 1)
  /// The player swapped its special.
  public static let swap = Self(rawValue: 2)
  /// It is the second blast of a wrapped tile.
  public static let armed = Self(rawValue: 3)
  /// The player used a booster.
  public static let booster = Self(rawValue: 4)
  /// The bonus after a win fired it.
  public static let bonus = Self(rawValue: 5)
  /// The player tapped its special.
  public static let tap = Self(rawValue: 6)
  /// One of the wave's flights landed.
  public static let flight = Self(rawValue: 7)
  /// An element asked for it in an earlier wave.
  public static let element = Self(rawValue: 8)

  /// Its name, as Popcade writes it everywhere.
  public var description: String {
    switch rawValue {
    case 0: "match"
    case 1: "blast"
    case 2: "swap"
    case 3: "armed"
    case 4: "booster"
    case 5: "bonus"
    case 6: "tap"
    case 7: "flight"
    case 8: "element"
    default: String(rawValue)
    }
  }
}

/// What an element does in a reaction.
public struct ReactionKind: OpenEnum {
  /// Its number in the C interface.
  public let rawValue: UInt32

  /// The value of a number, which may be one that a later release adds.
  public init(rawValue: UInt32) { self.rawValue = rawValue }

  /// It puts pieces on the table.
  public static let put = Self(rawValue: 0)
  /// It gives tiles its colour.
  public static let paint = Self(rawValue: 1)
  /// It adds to a goal.
  public static let count = Self(rawValue: 2)
  /// It asks for a blast in the next wave.
  public static let blast = Self(rawValue: 3)
  /// It gets back its hit points.
  public static let heal = Self(rawValue: 4)
  /// It changes places with a piece.
  public static let step = Self(rawValue: 5)

  /// Its name, as Popcade writes it everywhere.
  public var description: String {
    switch rawValue {
    case 0: "put"
    case 1: "paint"
    case 2: "count"
    case 3: "blast"
    case 4: "heal"
    case 5: "step"
    default: String(rawValue)
    }
  }
}

/// What went wrong. Those from 1 to 99 are refusals of a move, which change nothing.
public struct ErrorKind: OpenEnum {
  /// Its number in the C interface.
  public let rawValue: UInt32

  /// The value of a number, which may be one that a later release adds.
  public init(rawValue: UInt32) { self.rawValue = rawValue }

  /// Nothing would come of the swap or the tap. A game shows the pieces bounce back.
  public static let noMatch = Self(rawValue: 1)
  /// The cells do not touch.
  public static let notNeighbors = Self(rawValue: 2)
  /// A piece is locked or missing, a pair cannot be steered there, or no shuffle would help.
  public static let cannotMove = Self(rawValue: 3)
  /// The level has no such booster, or none is left.
  public static let noBooster = Self(rawValue: 4)
  /// The game has ended.
  public static let over = Self(rawValue: 5)
  /// It names no cell, no card, or no move of this game at all.
  public static let noSuchMove = Self(rawValue: 6)
  /// A pointer is null, or a length or a number is out of range.
  public static let badArgument = Self(rawValue: 100)
  /// Some text is not UTF-8, or is not the level, field, hand or name that it should be.
  public static let badText = Self(rawValue: 101)
  /// The bytes are not a replay or a save, or not one that can be used so.
  public static let notAReplay = Self(rawValue: 102)
  /// Some of the bytes were changed or lost.
  public static let damaged = Self(rawValue: 103)
  /// A later release wrote the bytes, with something that this one does not know.
  public static let tooNew = Self(rawValue: 104)
  /// The save is of another level, or of another version of this one.
  public static let otherLevel = Self(rawValue: 105)
  /// Something in the log of another engine cannot be recorded.
  public static let badLog = Self(rawValue: 106)
  /// A bug in Popcade. Do nothing more with the handle but free it.
  public static let `internal` = Self(rawValue: 107)

  /// Its name, as Popcade writes it everywhere.
  public var description: String {
    switch rawValue {
    case 1: "no_match"
    case 2: "not_neighbors"
    case 3: "cannot_move"
    case 4: "no_booster"
    case 5: "over"
    case 6: "no_such_move"
    case 100: "bad_argument"
    case 101: "bad_text"
    case 102: "not_a_replay"
    case 103: "damaged"
    case 104: "too_new"
    case 105: "other_level"
    case 106: "bad_log"
    case 107: "internal"
    default: String(rawValue)
    }
  }
}

/// The kinds of animation.
public struct BeatKind: OpenEnum {
  /// Its number in the C interface.
  public let rawValue: UInt32

  /// The value of a number, which may be one that a later release adds.
  public init(rawValue: UInt32) { self.rawValue = rawValue }

  /// Pieces are dealt: the opening board, cards, the next pair.
  public static let deal = Self(rawValue: 0)
  /// Pieces are taken from one place to another: a swap, a shuffle, a placed pair, a drawn card.
  public static let carry = Self(rawValue: 1)
  /// Pieces pop, crack, change or appear where they stand.
  public static let clear = Self(rawValue: 2)
  /// Pieces fall or close up, and new ones drop in.
  public static let fall = Self(rawValue: 3)

  /// Its name, as Popcade writes it everywhere.
  public var description: String {
    switch rawValue {
    case 0: "deal"
    case 1: "carry"
    case 2: "clear"
    case 3: "fall"
    default: String(rawValue)
    }
  }
}

/// The four things that can happen to a piece.
public struct PathAction: OpenEnum {
  /// Its number in the C interface.
  public let rawValue: UInt32

  /// The value of a number, which may be one that a later release adds.
  public init(rawValue: UInt32) { self.rawValue = rawValue }

  /// It is new, and may go on to fall.
  public static let appear = Self(rawValue: 0)
  /// It goes somewhere else.
  public static let move = Self(rawValue: 1)
  /// It becomes another piece where it stands: it cracks, counts down or turns special.
  public static let change = Self(rawValue: 2)
  /// It is gone.
  public static let leave = Self(rawValue: 3)

  /// Its name, as Popcade writes it everywhere.
  public var description: String {
    switch rawValue {
    case 0: "appear"
    case 1: "move"
    case 2: "change"
    case 3: "leave"
    default: String(rawValue)
    }
  }
}

/// What a counter counts.
public struct CounterKind: OpenEnum {
  /// Its number in the C interface.
  public let rawValue: UInt32

  /// The value of a number, which may be one that a later release adds.
  public init(rawValue: UInt32) { self.rawValue = rawValue }

  /// The score, which may also be a goal.
  public static let score = Self(rawValue: 0)
  /// The moves left.
  public static let movesLeft = Self(rawValue: 1)
  /// Progress toward a goal.
  public static let goal = Self(rawValue: 2)
  /// Anything else, such as boosters or the best chain.
  public static let other = Self(rawValue: 3)
  /// The clock of a match, in frames of which 60 make a second. Its count opens a beat, and all that follows up to the next happens on that frame.
  public static let clock = Self(rawValue: 4)

  /// Its name, as Popcade writes it everywhere.
  public var description: String {
    switch rawValue {
    case 0: "score"
    case 1: "moves_left"
    case 2: "goal"
    case 3: "other"
    case 4: "clock"
    default: String(rawValue)
    }
  }
}

/// The kinds of move.
public struct MoveKind: OpenEnum {
  /// Its number in the C interface.
  public let rawValue: UInt32

  /// The value of a number, which may be one that a later release adds.
  public init(rawValue: UInt32) { self.rawValue = rawValue }

  /// Match-3: drags a piece onto its neighbour.
  public static let swap = Self(rawValue: 1)
  /// Match-3: taps a cluster or a special.
  public static let tap = Self(rawValue: 2)
  /// A booster: a swap that need not match.
  public static let freeSwap = Self(rawValue: 3)
  /// A booster: blasts one cell.
  public static let hammer = Self(rawValue: 4)
  /// A booster: shuffles the plain tiles.
  public static let shuffle = Self(rawValue: 5)
  /// A booster: adds moves, also after the last one.
  public static let extraMoves = Self(rawValue: 6)
  /// Puyo: places the pair.
  public static let place = Self(rawValue: 7)
  /// Old Maid: draws a card.
  public static let draw = Self(rawValue: 8)

  /// Its name, as Popcade writes it everywhere.
  public var description: String {
    switch rawValue {
    case 1: "swap"
    case 2: "tap"
    case 3: "free_swap"
    case 4: "hammer"
    case 5: "shuffle"
    case 6: "extra_moves"
    case 7: "place"
    case 8: "draw"
    default: String(rawValue)
    }
  }
}

/// Where the child of a Puyo pair stands, seen from its axis.
public struct Side: OpenEnum {
  /// Its number in the C interface.
  public let rawValue: UInt32

  /// The value of a number, which may be one that a later release adds.
  public init(rawValue: UInt32) { self.rawValue = rawValue }

  /// Above it.
  public static let up = Self(rawValue: 0)
  /// To its right.
  public static let right = Self(rawValue: 1)
  /// Below it.
  public static let down = Self(rawValue: 2)
  /// To its left.
  public static let left = Self(rawValue: 3)

  /// Its name, as Popcade writes it everywhere.
  public var description: String {
    switch rawValue {
    case 0: "up"
    case 1: "right"
    case 2: "down"
    case 3: "left"
    default: String(rawValue)
    }
  }
}

/// The colours of tiles and puyos.
public struct PieceColor: OpenEnum {
  /// Its number in the C interface.
  public let rawValue: UInt32

  /// The value of a number, which may be one that a later release adds.
  public init(rawValue: UInt32) { self.rawValue = rawValue }

  /// Red, which is 1 in a level file.
  public static let red = Self(rawValue: 1)
  /// Green.
  public static let green = Self(rawValue: 2)
  /// Blue.
  public static let blue = Self(rawValue: 3)
  /// Yellow.
  public static let yellow = Self(rawValue: 4)
  /// Purple.
  public static let purple = Self(rawValue: 5)
  /// Orange.
  public static let orange = Self(rawValue: 6)
  /// Cyan.
  public static let cyan = Self(rawValue: 7)

  /// Its name, as Popcade writes it everywhere.
  public var description: String {
    switch rawValue {
    case 1: "red"
    case 2: "green"
    case 3: "blue"
    case 4: "yellow"
    case 5: "purple"
    case 6: "orange"
    case 7: "cyan"
    default: String(rawValue)
    }
  }
}

/// What a piece is, apart from its colour.
public struct PieceKind: OpenEnum {
  /// Its number in the C interface.
  public let rawValue: UInt32

  /// The value of a number, which may be one that a later release adds.
  public init(rawValue: UInt32) { self.rawValue = rawValue }

  /// A plain tile, or a puyo.
  public static let plain = Self(rawValue: 0)
  /// A striped tile that clears its row.
  public static let row = Self(rawValue: 1)
  /// A striped tile that clears its column.
  public static let column = Self(rawValue: 2)
  /// A wrapped tile.
  public static let wrapped = Self(rawValue: 3)
  /// A wrapped tile between its two blasts.
  public static let armed = Self(rawValue: 4)
  /// A colour bomb.
  public static let colorBomb = Self(rawValue: 5)
  /// A garbage puyo.
  public static let garbage = Self(rawValue: 6)
  /// A playing card.
  public static let card = Self(rawValue: 7)
  /// What a level or another engine declares, such as a crate or jelly. The legend tells which.
  public static let element = Self(rawValue: 8)
  /// A special that flies to another cell.
  public static let flyer = Self(rawValue: 9)
  /// A hard garbage puyo.
  public static let hardGarbage = Self(rawValue: 10)

  /// Its name, as Popcade writes it everywhere.
  public var description: String {
    switch rawValue {
    case 0: "plain"
    case 1: "row"
    case 2: "column"
    case 3: "wrapped"
    case 4: "armed"
    case 5: "color_bomb"
    case 6: "garbage"
    case 7: "card"
    case 8: "element"
    case 9: "flyer"
    case 10: "hard_garbage"
    default: String(rawValue)
    }
  }
}

/// The parts of a table.
public struct Area: OpenEnum {
  /// Its number in the C interface.
  public let rawValue: UInt32

  /// The value of a number, which may be one that a later release adds.
  public init(rawValue: UInt32) { self.rawValue = rawValue }

  /// Where pieces match and fall: a match-3 board, or a Puyo field with its hidden row.
  public static let board = Self(rawValue: 0)
  /// Under a match-3 board's floor.
  public static let under = Self(rawValue: 1)
  /// Under a match-3 board's pieces, where jelly lies.
  public static let floor = Self(rawValue: 2)
  /// Over a match-3 board's pieces, where locks are.
  public static let cover = Self(rawValue: 3)
  /// The pairs to come, a column for each.
  public static let queue = Self(rawValue: 4)
  /// The hands, a row for each seat.
  public static let hand = Self(rawValue: 5)
  /// The discarded cards.
  public static let pile = Self(rawValue: 6)
  /// The card that is set aside unseen.
  public static let aside = Self(rawValue: 7)
  /// Any other grid. The legend has its name.
  public static let other = Self(rawValue: 8)

  /// Its name, as Popcade writes it everywhere.
  public var description: String {
    switch rawValue {
    case 0: "board"
    case 1: "under"
    case 2: "floor"
    case 3: "cover"
    case 4: "queue"
    case 5: "hand"
    case 6: "pile"
    case 7: "aside"
    case 8: "other"
    default: String(rawValue)
    }
  }
}

/// How a game ended.
public struct Outcome: OpenEnum {
  /// Its number in the C interface.
  public let rawValue: UInt32

  /// The value of a number, which may be one that a later release adds.
  public init(rawValue: UInt32) { self.rawValue = rawValue }

  /// The goals were met.
  public static let won = Self(rawValue: 1)
  /// The goals were missed, or the player died.
  public static let lost = Self(rawValue: 2)
  /// The moves ran out, and there was no goal.
  public static let finished = Self(rawValue: 3)
  /// The rules allow no way on, or one of their caps was reached.
  public static let stuck = Self(rawValue: 4)
  /// Play among several seats would never have ended.
  public static let stalemate = Self(rawValue: 5)
  /// One seat lost, and the others did not.
  public static let loser = Self(rawValue: 6)

  /// Its name, as Popcade writes it everywhere.
  public var description: String {
    switch rawValue {
    case 1: "won"
    case 2: "lost"
    case 3: "finished"
    case 4: "stuck"
    case 5: "stalemate"
    case 6: "loser"
    default: String(rawValue)
    }
  }
}

/// What a seat can do, or how it did.
public struct Standing: OpenEnum {
  /// Its number in the C interface.
  public let rawValue: UInt32

  /// The value of a number, which may be one that a later release adds.
  public init(rawValue: UInt32) { self.rawValue = rawValue }

  /// It is this seat's move.
  public static let toMove = Self(rawValue: 0)
  /// It is another seat's move.
  public static let waiting = Self(rawValue: 1)
  /// It met the goals, or another seat lost.
  public static let won = Self(rawValue: 2)
  /// It missed the goals, or lost to the others.
  public static let lost = Self(rawValue: 3)
  /// The game ended with no winner or loser.
  public static let ended = Self(rawValue: 4)

  /// Its name, as Popcade writes it everywhere.
  public var description: String {
    switch rawValue {
    case 0: "to_move"
    case 1: "waiting"
    case 2: "won"
    case 3: "lost"
    case 4: "ended"
    default: String(rawValue)
    }
  }
}

/// A verification in a word. A server accepts only a sound replay.
public struct Verdict: OpenEnum {
  /// Its number in the C interface.
  public let rawValue: UInt32

  /// The value of a number, which may be one that a later release adds.
  public init(rawValue: UInt32) { self.rawValue = rawValue }

  /// Something is wrong.
  public static let failed = Self(rawValue: 0)
  /// Nothing is wrong, but the file is unfinished or some check could not run.
  public static let partial = Self(rawValue: 1)
  /// Every check that applies ran to the file's end, and passed.
  public static let sound = Self(rawValue: 2)

  /// Its name, as Popcade writes it everywhere.
  public var description: String {
    switch rawValue {
    case 0: "failed"
    case 1: "partial"
    case 2: "sound"
    default: String(rawValue)
    }
  }
}
