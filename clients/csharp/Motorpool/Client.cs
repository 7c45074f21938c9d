using System;

namespace Motorpool
{
    /// <summary>
    /// One player's view of a world. A refusal throws <see cref="MotorpoolException"/>.
    /// Any thread may use a client, but a call is refused as busy while another has not returned.
    /// </summary>
    public sealed unsafe partial class Client : IDisposable
    {
        private SweepCallback? sweep;

        /// <summary>Makes a client. Call <see cref="Connect"/> next, unless the game carries the packets itself.</summary>
        /// <param name="config">A zero field takes its default.</param>
        /// <param name="standIn">The JSON of the definition that the server has set as the shape of vehicles without a model.</param>
        public Client(Config config = default, string? standIn = null)
        {
            ClientHandle handle;
            MotorpoolException.Check(Native.NewClient(&config, standIn, &handle));
            Handle = handle;
        }

        /// <summary>Closes a client that was not disposed, as when an editor reloads its scripts.</summary>
        ~Client()
        {
            if (Handle != ClientHandle.None) // or else the constructor threw
            {
                _ = Native.FreeClient(Handle);
            }
        }

        private ClientHandle Handle { get; }

        /// <summary>
        /// Gives the client the game's own sweep test, for a game that has no terrain to give, or takes it away with null.
        /// It is called during <see cref="Tick"/> and <see cref="Shoot"/>. If it throws, the cast misses and that call goes on.
        /// The next <see cref="Tick"/> then throws the exception, and does nothing.
        /// </summary>
        public void SetSweep(Sweep? test)
        {
            SweepCallback? callback = test == null ? null : new SweepCallback(test);
            Check(Native.SetSweep(Handle, callback == null ? null : SweepCallback.Entry, callback?.Context ?? default));
            sweep = callback;
        }

        /// <summary>Ends the client, and closes its connection. That waits for the server to hear of it, half a second at most.</summary>
        public void Dispose()
        {
            Status status = Native.FreeClient(Handle);
            MotorpoolException.Check(status == Status.StaleHandle ? Status.Ok : status);
            GC.SuppressFinalize(this);
        }

        private void Check(Status status)
        {
            GC.KeepAlive(this);
            MotorpoolException.Check(status);
        }
    }
}
