#nullable enable
using System;
using Popcade.Native;
using static Popcade.Native.NativeMethods;

namespace Popcade
{
    /// <summary>A level of any of the games. It never changes, so threads may share one.</summary>
    public sealed unsafe class Level : IDisposable
    {
        private readonly Handle<PopcadeLevel> handle;
        private readonly string text;

        private Level(PopcadeLevel* level)
        {
            handle = new Handle<PopcadeLevel>(level, pointer => popcade_level_free((PopcadeLevel*)pointer));
            PopcadeLevelInfo* info;
            Library.Check(popcade_level_info(level, &info));
            using var owned = new Owned(info);
            Game = Library.Text(info->game);
            Name = Library.OptionalText(info->name);
            text = Library.Text(info->text);
            PopcadeLegend* legend;
            Library.Check(popcade_level_legend(level, &legend));
            Legend = new Legend(legend);
        }

        /// <summary><c>match3</c>, <c>puyo</c>, <c>puyo-versus</c> or <c>maid</c>.</summary>
        public string Game { get; }

        /// <summary>The name that its designer gave it.</summary>
        public string? Name { get; }

        /// <summary>The size and holes of its board, and the names of its pieces and counters.</summary>
        public Legend Legend { get; }

        /// <summary>Reads a level file's text, a Puyo share link, or a game's name for its default.</summary>
        /// <exception cref="PopcadeException">It is none of those. The exception has the line and column.</exception>
        public static Level Parse(string text)
        {
            byte[] utf8 = Library.Utf8(text, nameof(text));
            PopcadeLevel* level;
            fixed (byte* start = utf8)
            {
                Library.Check(popcade_level_parse(start, (nuint)utf8.Length - 1, &level));
            }
            return new Level(level);
        }

        /// <summary>Reads a move as people type it: <c>3,4 right</c>, <c>tap 3,4</c>, <c>3N</c> or a card's slot.</summary>
        public Move ParseMove(string text)
        {
            using var level = handle.Share();
            PopcadeMove move;
            fixed (byte* start = Library.Utf8(text, nameof(text)))
            {
                Library.Check(popcade_level_parse_move(level.Pointer, start, &move));
            }
            return Move.Optional(move).GetValueOrDefault();
        }

        /// <summary>Whether a seat may see what is in a cell. Frames hold every card, so ask before drawing one face up.</summary>
        public bool Shows(Cell cell, int seat)
        {
            using var level = handle.Share();
            bool shows;
            Library.Check(popcade_level_shows(
                level.Pointer, (ushort)cell.Grid, (ushort)cell.Row, (ushort)cell.Column, Library.Unsigned(seat, nameof(seat)), &shows));
            return shows;
        }

        /// <summary>A level file that has all its settings.</summary>
        public override string ToString() => text;

        /// <summary>Frees it. Games and playtests that were started from it go on.</summary>
        public void Dispose() => handle.Dispose();

        internal static Handle<PopcadeLevel>.Hold Share(Level level) =>
            (level ?? throw new ArgumentNullException(nameof(level))).handle.Share();
    }
}
