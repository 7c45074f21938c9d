using System;

namespace Motorpool
{
    /// <summary>Ground, walls or water, which clients and threads may share. A refusal throws <see cref="MotorpoolException"/>.</summary>
    public sealed unsafe partial class Terrain : IDisposable
    {
        private Terrain(TerrainHandle handle) => Handle = handle;

        /// <summary>Frees a terrain that was not disposed.</summary>
        ~Terrain() => Native.FreeTerrain(Handle);

        internal TerrainHandle Handle { get; }

        /// <summary>Makes the terrain that has all of the parts.</summary>
        public static Terrain NewUnion(params Terrain[] parts)
        {
            TerrainHandle[] handles = Array.ConvertAll(parts, part => part?.Handle ?? default);
            TerrainHandle union;
            fixed (TerrainHandle* first = handles)
            {
                MotorpoolException.Check(Native.NewUnion(first, (uint)handles.Length, &union));
            }
            GC.KeepAlive(parts);
            return new Terrain(union);
        }

        /// <summary>Ends this object. Clients and other terrains that use the terrain keep it.</summary>
        public void Dispose()
        {
            _ = Native.FreeTerrain(Handle); // refused only if it is disposed already
            GC.SuppressFinalize(this);
        }

        private void Check(Status status)
        {
            GC.KeepAlive(this);
            MotorpoolException.Check(status);
        }
    }
}
