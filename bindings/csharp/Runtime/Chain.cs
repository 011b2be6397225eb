#nullable enable
using System.Collections.Generic;
using Popcade.Native;

namespace Popcade
{
    /// <summary>What a Puyo chain comes to. A field is 13 rows from the top, in the symbols that were typed.</summary>
    public sealed unsafe class Chain
    {
        private Chain(PopcadeChain* chain)
        {
            using var owned = new Owned(chain);
            Steps = Library.ToArray(chain->steps, chain->step_count, step => new ChainStep(step));
            (Score, Garbage) = ((int)chain->score, (int)chain->garbage);
            (IsAllClear, WasFloating) = (chain->all_clear, chain->floating);
            FinalField = Library.Lines(chain->final_field);
            Warnings = Library.Lines(chain->warnings);
        }

        /// <summary>Its steps. Their number is the chain's length.</summary>
        public IReadOnlyList<ChainStep> Steps { get; }

        /// <summary>The points of all steps.</summary>
        public int Score { get; }

        /// <summary>The garbage that the points alone would send.</summary>
        public int Garbage { get; }

        /// <summary>Whether the chain left nothing.</summary>
        public bool IsAllClear { get; }

        /// <summary>Whether some puyo was over a gap at the start.</summary>
        public bool WasFloating { get; }

        /// <summary>The field at the end.</summary>
        public IReadOnlyList<string> FinalField { get; }

        /// <summary>Where the text could have been read in another way.</summary>
        public IReadOnlyList<string> Warnings { get; }

        /// <summary>Runs the chain of a share link, or of up to 13 rows of <c>.RGBYPOH</c> from the top.</summary>
        /// <param name="field">The link, or the rows as lines or joined by <c>/</c>.</param>
        /// <param name="settle">Whether floating puyos fall before anything pops.</param>
        public static Chain Of(string field, bool settle = false)
        {
            PopcadeChain* chain;
            fixed (byte* text = Library.Utf8(field, nameof(field)))
            {
                Library.Check(NativeMethods.popcade_puyo_chain(text, settle, &chain));
            }
            return new Chain(chain);
        }
    }

    /// <summary>One step of a chain.</summary>
    public sealed unsafe class ChainStep
    {
        internal ChainStep(PopcadeChainStep step) =>
            (Field, Cleared, Score) = (Library.Lines(step.field), Library.Lines(step.cleared), (int)step.score);

        /// <summary>The field on which it pops.</summary>
        public IReadOnlyList<string> Field { get; }

        /// <summary>A field of what goes, garbage included, and nothing else.</summary>
        public IReadOnlyList<string> Cleared { get; }

        /// <summary>Its points.</summary>
        public int Score { get; }
    }
}
