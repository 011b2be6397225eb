import CPopcade

/// What a Puyo chain comes to. A field is 13 rows from the top, in the symbols that were typed.
public struct Chain: Hashable, Sendable {
  /// One step of a chain.
  public struct Step: Hashable, Sendable {
    /// The field on which it pops.
    public let field: [String]
    /// A field of what goes, garbage included, and nothing else.
    public let cleared: [String]
    /// Its points.
    public let score: Int
  }

  /// Its steps. Their number is the chain's length.
  public let steps: [Step]
  /// The points of all steps.
  public let score: Int
  /// The garbage that the points alone would send.
  public let garbage: Int
  /// Whether the chain left nothing.
  public let isAllClear: Bool
  /// Whether some puyo was over a gap at the start.
  public let wasFloating: Bool
  /// The field at the end.
  public let finalField: [String]
  /// Where the text could have been read in another way.
  public let warnings: [String]

  /// Runs the chain of a share link, or of up to 13 rows of `.RGBYPOH` from the top, as lines or
  /// joined by `/`. With `settle`, floating puyos fall before anything pops.
  public init(field: String, settle: Bool = false) throws {
    self = try result(Chain.init(raw:)) { popcade_puyo_chain(try whole(field), settle, $0) }
  }

  private init(raw: PopcadeChain) {
    steps = array(raw.steps, raw.step_count) {
      Step(field: lines($0.field), cleared: lines($0.cleared), score: Int($0.score))
    }
    (score, garbage) = (Int(raw.score), Int(raw.garbage))
    (isAllClear, wasFloating) = (raw.all_clear, raw.floating)
    (finalField, warnings) = (lines(raw.final_field), lines(raw.warnings))
  }
}
