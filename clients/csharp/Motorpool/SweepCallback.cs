using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Motorpool
{
    /// <summary>The game's own test of a cast against its static world. It returns the default hit if the cast meets nothing.</summary>
    public delegate Hit Sweep(in Cast cast);

    /// <summary>Lets the library call a sweep, and keeps its exceptions from unwinding through the library.</summary>
    internal sealed unsafe class SweepCallback
    {
        /// <summary>Static, as an ahead-of-time compiler such as IL2CPP can call back no other method.</summary>
        internal static readonly NativeSweep Entry = Run;

        private readonly Sweep sweep;
        private GCHandle self;
        private ExceptionDispatchInfo? thrown;

        internal SweepCallback(Sweep sweep)
        {
            this.sweep = sweep;
            self = GCHandle.Alloc(this, GCHandleType.Weak); // the sweep may hold its client, which must still be collected
        }

        ~SweepCallback() => self.Free();

        internal IntPtr Context => GCHandle.ToIntPtr(self);

        /// <summary>Throws the first exception that the sweep has thrown since the last call.</summary>
        internal void Rethrow()
        {
            ExceptionDispatchInfo? first = thrown;
            thrown = null;
            first?.Throw();
        }

        [MonoPInvokeCallback(typeof(NativeSweep))]
        private static void Run(IntPtr context, Cast* cast, Hit* hit)
        {
            var callback = (SweepCallback)GCHandle.FromIntPtr(context).Target!;
            try
            {
                *hit = callback.sweep(in *cast);
            }
            catch (Exception exception)
            {
                callback.thrown ??= ExceptionDispatchInfo.Capture(exception);
            }
        }

        /// <summary>Unity's compilers know this attribute by its name.</summary>
        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) => Type = type;

            public Type Type { get; }
        }
    }
}
