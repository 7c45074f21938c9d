using System;
using System.Numerics;

namespace Motorpool
{
    /// <summary>
    /// Converts between the server's axes and an engine's. In both engines the sky is +Y, and a model's nose points along its +Z.
    /// Unity is left-handed, so there X is mirrored too.
    /// </summary>
    public readonly struct Axes
    {
        private static readonly double HalfRoot = Math.Sqrt(0.5);

        private readonly bool zUp;
        private readonly bool mirrored;

        private Axes(bool zUp, bool mirrored)
        {
            this.zUp = zUp;
            this.mirrored = mirrored;
        }

        /// <summary>The same engine's axes for what is in a vehicle's own frame: wheels, seats, hulls and hitches.</summary>
        public Axes Local => new Axes(false, mirrored);

        private double Mirror => mirrored ? -1 : 1;

        /// <summary>Unity's axes, for a server whose world has this axis up. That of <c>motorpool serve</c> has Z up.</summary>
        public static Axes Unity(Up server) => new Axes(server == Up.ZUp, true);

        /// <summary>Godot's axes, for a server whose world has this axis up. That of <c>motorpool serve</c> has Z up.</summary>
        public static Axes Godot(Up server) => new Axes(server == Up.ZUp, false);

        /// <summary>Converts a position, a velocity or a direction.</summary>
        public Vector3 ToEngine(Vec v)
        {
            (double y, double z) = zUp ? (v.Z, -v.Y) : (v.Y, v.Z);
            return new Vector3((float)(Mirror * v.X), (float)y, (float)z);
        }

        /// <summary>Converts a position, a velocity or a direction.</summary>
        public Vec FromEngine(Vector3 v)
        {
            (double y, double z) = zUp ? (-v.Z, v.Y) : (v.Y, v.Z);
            return new Vec { X = Mirror * v.X, Y = y, Z = z };
        }

        /// <summary>Converts a body's rotation.</summary>
        public Quaternion ToEngine(Quat q)
        {
            Quat upright = zUp ? QuarterTurnAboutX(q, -1) : q;
            return new Quaternion((float)upright.X, (float)(Mirror * upright.Y), (float)(Mirror * upright.Z), (float)upright.W);
        }

        /// <summary>Converts a body's rotation.</summary>
        public Quat FromEngine(Quaternion q)
        {
            var upright = new Quat { X = q.X, Y = Mirror * q.Y, Z = Mirror * q.Z, W = q.W };
            return zUp ? QuarterTurnAboutX(upright, 1) : upright;
        }

        /// <summary>Converts an angular velocity, which a mirror reverses.</summary>
        public Vector3 SpinToEngine(Vec spin) => ToEngine(spin) * (float)Mirror;

        /// <summary>Converts an angular velocity, which a mirror reverses.</summary>
        public Vec SpinFromEngine(Vector3 spin) => FromEngine(spin * (float)Mirror);

        /// <summary>Follows a rotation with a quarter turn about the world's X, in the direction of a sign.</summary>
        private static Quat QuarterTurnAboutX(Quat q, double sign) => new Quat
        {
            X = HalfRoot * (q.X + sign * q.W),
            Y = HalfRoot * (q.Y - sign * q.Z),
            Z = HalfRoot * (q.Z + sign * q.Y),
            W = HalfRoot * (q.W - sign * q.X),
        };
    }
}
