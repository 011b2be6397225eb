import CPopcade

/// A level of any of the games.
public struct Level: Sendable, Hashable, CustomStringConvertible {
  /// `match3`, `puyo`, `puyo-versus` or `maid`.
  public let game: String
  /// The name that its designer gave it.
  public let name: String?
  /// A level file that has all its settings.
  public let description: String
  /// The size and holes of its board, and the names of its pieces and counters.
  public let legend: Legend
  let handle: Handle

  /// Reads a level file's text, a Puyo share link, or a game's name for its default.
  public init(_ text: String) throws {
    let handle = try Handle(free: popcade_level_free) {
      popcade_level_parse(text, text.utf8.count, $0)
    }
    let read = { (info: PopcadeLevelInfo) in
      (String(cString: info.game), optionalString(info.name), String(cString: info.text))
    }
    (game, name, description) = try handle.with { level in
      try result(read) { popcade_level_info(level, $0) }
    }
    legend = try handle.with { level in
      try result(Legend.init) { popcade_level_legend(level, $0) }
    }
    self.handle = handle
  }

  /// Reads a move as people type it: `3,4 right`, `tap 3,4`, `3N` or a card's slot.
  public func move(_ text: String) throws -> Move {
    try handle.with { level in
      Move(try value(PopcadeMove()) { popcade_level_parse_move(level, try whole(text), $0) })!
    }
  }

  /// Whether a seat may see what is in a cell. Frames hold every card, so ask before drawing one
  /// face up.
  public func shows(_ cell: Cell, to seat: Int) -> Bool {
    let (grid, row, column) = (UInt16(cell.grid), UInt16(cell.row), UInt16(cell.column))
    return handle.with { level in
      infallible {
        try value(false) { popcade_level_shows(level, grid, row, column, UInt32(seat), $0) }
      }
    }
  }

  /// Whether the two have the same settings.
  public static func == (one: Level, other: Level) -> Bool { one.description == other.description }

  /// Hashes its settings.
  public func hash(into hasher: inout Hasher) { hasher.combine(description) }
}
