// Generated from crates/ffi by bindings/generate; do not edit.
namespace Popcade
{
    /// <summary>The form of a blast.</summary>
    public enum BlastKind
    {
        /// <summary>A beam to the left and right.</summary>
        Row = 0,
        /// <summary>A beam up and down.</summary>
        Column = 1,
        /// <summary>Beams both ways, one or three cells wide.</summary>
        Cross = 2,
        /// <summary>The cells around the source.</summary>
        Square = 3,
        /// <summary>Every piece of one colour.</summary>
        Color = 4,
        /// <summary>The whole board.</summary>
        Board = 5,
        /// <summary>One cell.</summary>
        Cell = 6,
        /// <summary>A flyer leaves its cell.</summary>
        TakeOff = 7,
    }

    /// <summary>What sets off a blast.</summary>
    public enum Trigger
    {
        /// <summary>Its special was in one of the wave's matches.</summary>
        Match = 0,
        /// <summary>An earlier blast of the wave reached its special.</summary>
        Blast = 1,
        /// <summary>The player swapped its special.</summary>
        Swap = 2,
        /// <summary>It is the second blast of a wrapped tile.</summary>
        Armed = 3,
        /// <summary>The player used a booster.</summary>
        Booster = 4,
        /// <summary>The bonus after a win fired it.</summary>
        Bonus = 5,
        /// <summary>The player tapped its special.</summary>
        Tap = 6,
        /// <summary>One of the wave's flights landed.</summary>
        Flight = 7,
        /// <summary>An element asked for it in an earlier wave.</summary>
        Element = 8,
    }

    /// <summary>What an element does in a reaction.</summary>
    public enum ReactionKind
    {
        /// <summary>It puts pieces on the table.</summary>
        Put = 0,
        /// <summary>It gives tiles its colour.</summary>
        Paint = 1,
        /// <summary>It adds to a goal.</summary>
        Count = 2,
        /// <summary>It asks for a blast in the next wave.</summary>
        Blast = 3,
        /// <summary>It gets back its hit points.</summary>
        Heal = 4,
        /// <summary>It changes places with a piece.</summary>
        Step = 5,
    }

    /// <summary>What went wrong. Those from 1 to 99 are refusals of a move, which change nothing.</summary>
    public enum ErrorKind
    {
        /// <summary>Nothing did.</summary>
        None = 0,
        /// <summary>Nothing would come of the swap or the tap. A game shows the pieces bounce back.</summary>
        NoMatch = 1,
        /// <summary>The cells do not touch.</summary>
        NotNeighbors = 2,
        /// <summary>A piece is locked or missing, a pair cannot be steered there, or no shuffle would help.</summary>
        CannotMove = 3,
        /// <summary>The level has no such booster, or none is left.</summary>
        NoBooster = 4,
        /// <summary>The game has ended.</summary>
        Over = 5,
        /// <summary>It names no cell, no card, or no move of this game at all.</summary>
        NoSuchMove = 6,
        /// <summary>A pointer is null, or a length or a number is out of range.</summary>
        BadArgument = 100,
        /// <summary>Some text is not UTF-8, or is not the level, field, hand or name that it should be.</summary>
        BadText = 101,
        /// <summary>The bytes are not a replay or a save, or not one that can be used so.</summary>
        NotAReplay = 102,
        /// <summary>Some of the bytes were changed or lost.</summary>
        Damaged = 103,
        /// <summary>A later release wrote the bytes, with something that this one does not know.</summary>
        TooNew = 104,
        /// <summary>The save is of another level, or of another version of this one.</summary>
        OtherLevel = 105,
        /// <summary>Something in the log of another engine cannot be recorded.</summary>
        BadLog = 106,
        /// <summary>A bug in Popcade. Do nothing more with the handle but free it.</summary>
        Internal = 107,
    }

    /// <summary>The kinds of animation.</summary>
    public enum BeatKind
    {
        /// <summary>Pieces are dealt: the opening board, cards, the next pair.</summary>
        Deal = 0,
        /// <summary>Pieces are taken from one place to another: a swap, a shuffle, a placed pair, a drawn card.</summary>
        Carry = 1,
        /// <summary>Pieces pop, crack, change or appear where they stand.</summary>
        Clear = 2,
        /// <summary>Pieces fall or close up, and new ones drop in.</summary>
        Fall = 3,
    }

    /// <summary>The four things that can happen to a piece.</summary>
    public enum PathAction
    {
        /// <summary>It is new, and may go on to fall.</summary>
        Appear = 0,
        /// <summary>It goes somewhere else.</summary>
        Move = 1,
        /// <summary>It becomes another piece where it stands: it cracks, counts down or turns special.</summary>
        Change = 2,
        /// <summary>It is gone.</summary>
        Leave = 3,
    }

    /// <summary>What a counter counts.</summary>
    public enum CounterKind
    {
        /// <summary>The score, which may also be a goal.</summary>
        Score = 0,
        /// <summary>The moves left.</summary>
        MovesLeft = 1,
        /// <summary>Progress toward a goal.</summary>
        Goal = 2,
        /// <summary>Anything else, such as boosters or the best chain.</summary>
        Other = 3,
        /// <summary>The clock of a match, in frames of which 60 make a second. Its count opens a beat, and all that follows up to the next happens on that frame.</summary>
        Clock = 4,
    }

    /// <summary>The kinds of move.</summary>
    public enum MoveKind
    {
        /// <summary>There is no move.</summary>
        None = 0,
        /// <summary>Match-3: drags a piece onto its neighbour.</summary>
        Swap = 1,
        /// <summary>Match-3: taps a cluster or a special.</summary>
        Tap = 2,
        /// <summary>A booster: a swap that need not match.</summary>
        FreeSwap = 3,
        /// <summary>A booster: blasts one cell.</summary>
        Hammer = 4,
        /// <summary>A booster: shuffles the plain tiles.</summary>
        Shuffle = 5,
        /// <summary>A booster: adds moves, also after the last one.</summary>
        ExtraMoves = 6,
        /// <summary>Puyo: places the pair.</summary>
        Place = 7,
        /// <summary>Old Maid: draws a card.</summary>
        Draw = 8,
    }

    /// <summary>Where the child of a Puyo pair stands, seen from its axis.</summary>
    public enum Side
    {
        /// <summary>Above it.</summary>
        Up = 0,
        /// <summary>To its right.</summary>
        Right = 1,
        /// <summary>Below it.</summary>
        Down = 2,
        /// <summary>To its left.</summary>
        Left = 3,
    }

    /// <summary>The colours of tiles and puyos.</summary>
    public enum PieceColor
    {
        /// <summary>It has none.</summary>
        None = 0,
        /// <summary>Red, which is 1 in a level file.</summary>
        Red = 1,
        /// <summary>Green.</summary>
        Green = 2,
        /// <summary>Blue.</summary>
        Blue = 3,
        /// <summary>Yellow.</summary>
        Yellow = 4,
        /// <summary>Purple.</summary>
        Purple = 5,
        /// <summary>Orange.</summary>
        Orange = 6,
        /// <summary>Cyan.</summary>
        Cyan = 7,
    }

    /// <summary>What a piece is, apart from its colour.</summary>
    public enum PieceKind
    {
        /// <summary>A plain tile, or a puyo.</summary>
        Plain = 0,
        /// <summary>A striped tile that clears its row.</summary>
        Row = 1,
        /// <summary>A striped tile that clears its column.</summary>
        Column = 2,
        /// <summary>A wrapped tile.</summary>
        Wrapped = 3,
        /// <summary>A wrapped tile between its two blasts.</summary>
        Armed = 4,
        /// <summary>A colour bomb.</summary>
        ColorBomb = 5,
        /// <summary>A garbage puyo.</summary>
        Garbage = 6,
        /// <summary>A playing card.</summary>
        Card = 7,
        /// <summary>What a level or another engine declares, such as a crate or jelly. The legend tells which.</summary>
        Element = 8,
        /// <summary>A special that flies to another cell.</summary>
        Flyer = 9,
        /// <summary>A hard garbage puyo.</summary>
        HardGarbage = 10,
    }

    /// <summary>The parts of a table.</summary>
    public enum Area
    {
        /// <summary>Where pieces match and fall: a match-3 board, or a Puyo field with its hidden row.</summary>
        Board = 0,
        /// <summary>Under a match-3 board's floor.</summary>
        Under = 1,
        /// <summary>Under a match-3 board's pieces, where jelly lies.</summary>
        Floor = 2,
        /// <summary>Over a match-3 board's pieces, where locks are.</summary>
        Cover = 3,
        /// <summary>The pairs to come, a column for each.</summary>
        Queue = 4,
        /// <summary>The hands, a row for each seat.</summary>
        Hand = 5,
        /// <summary>The discarded cards.</summary>
        Pile = 6,
        /// <summary>The card that is set aside unseen.</summary>
        Aside = 7,
        /// <summary>Any other grid. The legend has its name.</summary>
        Other = 8,
    }

    /// <summary>How a game ended.</summary>
    public enum Outcome
    {
        /// <summary>It has not.</summary>
        None = 0,
        /// <summary>The goals were met.</summary>
        Won = 1,
        /// <summary>The goals were missed, or the player died.</summary>
        Lost = 2,
        /// <summary>The moves ran out, and there was no goal.</summary>
        Finished = 3,
        /// <summary>The rules allow no way on, or one of their caps was reached.</summary>
        Stuck = 4,
        /// <summary>Play among several seats would never have ended.</summary>
        Stalemate = 5,
        /// <summary>One seat lost, and the others did not.</summary>
        Loser = 6,
    }

    /// <summary>What a seat can do, or how it did.</summary>
    public enum Standing
    {
        /// <summary>It is this seat's move.</summary>
        ToMove = 0,
        /// <summary>It is another seat's move.</summary>
        Waiting = 1,
        /// <summary>It met the goals, or another seat lost.</summary>
        Won = 2,
        /// <summary>It missed the goals, or lost to the others.</summary>
        Lost = 3,
        /// <summary>The game ended with no winner or loser.</summary>
        Ended = 4,
    }

    /// <summary>A verification in a word. A server accepts only a sound replay.</summary>
    public enum Verdict
    {
        /// <summary>Something is wrong.</summary>
        Failed = 0,
        /// <summary>Nothing is wrong, but the file is unfinished or some check could not run.</summary>
        Partial = 1,
        /// <summary>Every check that applies ran to the file's end, and passed.</summary>
        Sound = 2,
    }
}
