using System;
using System.Runtime.InteropServices;

namespace Motorpool
{
    /// <summary>The memory for the results of one method. It only grows, so that frames make no garbage.</summary>
    internal sealed class ResultBuffer
    {
        // Of ulong, which aligns every record.
        private ulong[] words = Array.Empty<ulong>();

        internal Span<byte> Bytes => MemoryMarshal.AsBytes(words.AsSpan());

        /// <summary>Makes room if a call found too little, and says whether to repeat it.</summary>
        internal bool GrowsFor(Status status, uint size)
        {
            if (status != Status.ShortBuffer)
            {
                return false;
            }
            words = new ulong[2 * (size / sizeof(ulong) + 1)];
            return true;
        }

        internal Result<T> Read<T>(uint size) where T : unmanaged => new Result<T>(Bytes.Slice(0, (int)size));
    }
}
