using System;
using System.Runtime.InteropServices;

namespace Motorpool
{
    /// <summary>A call was refused, and has changed nothing.</summary>
    public sealed class MotorpoolException : Exception
    {
        private MotorpoolException(Status status, string? message) : base(message) => Status = status;

        /// <summary>The kind of refusal.</summary>
        public Status Status { get; }

        /// <summary>Must follow the call on its thread, which holds the message.</summary>
        internal static void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw new MotorpoolException(status, Marshal.PtrToStringUTF8(Native.LastError()));
            }
        }
    }
}
