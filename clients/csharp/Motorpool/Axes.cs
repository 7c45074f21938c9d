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
        private readonly bool halfTurned;

        private Axes(bool zUp, bool mirrored, bool halfTurned = false)
        {
            this.zUp = zUp;
            this.mirrored = mirrored;
            this.halfTurned = halfTurned;
        }

        /// <summary>
        /// Unity's axes for a Z-up server whose ground is the RAW export of a Unity terrain, where the server's +X and +Y are Unity's +X and +Z.
        /// That is half a turn from <see cref="Unity"/>, which follows how Unity imports a mesh.
        /// </summary>
        public static Axes UnityHeightmap => new Axes(true, true, true);

        /// <summary>The same engine's axes for what is in a vehicle's own frame: wheels, seats, hulls and hitches.</summary>
        public Axes Local => new Axes(false, mirrored);

        private double Mirror => mirrored ? -1 : 1;

        private int Turn => halfTurned ? -1 : 1;

        /// <summary>Unity's axes, for a server whose world has this axis up. That of <c>motorpool serve</c> has Z up.</summary>
        public static Axes Unity(Up server) => new Axes(server == Up.ZUp, true);

        /// <summary>Godot's axes, for a server whose world has this axis up. That of <c>motorpool serve</c> has Z up.</summary>
        public static Axes Godot(Up server) => new Axes(server == Up.ZUp, false);

        /// <summary>Converts a position, a velocity or a direction.</summary>
        public Vector3 ToEngine(Vec v)
        {
            (double y, double z) = zUp ? (v.Z, -v.Y) : (v.Y, v.Z);
            return new Vector3((float)(Turn * Mirror * v.X), (float)y, (float)(Turn * z));
        }

        /// <summary>Converts a position, a velocity or a direction.</summary>
        public Vec FromEngine(Vector3 v)
        {
            (double y, double z) = zUp ? (-Turn * v.Z, v.Y) : (v.Y, Turn * v.Z);
            return new Vec { X = Turn * Mirror * v.X, Y = y, Z = z };
        }

        /// <summary>Converts a body's rotation.</summary>
        public Quaternion ToEngine(Quat q)
        {
            Quat upright = zUp ? QuarterTurnAboutX(q, -1) : q;
            if (halfTurned) upright = HalfTurnAboutY(upright, 1);
            return new Quaternion((float)upright.X, (float)(Mirror * upright.Y), (float)(Mirror * upright.Z), (float)upright.W);
        }

        /// <summary>Converts a body's rotation.</summary>
        public Quat FromEngine(Quaternion q)
        {
            var upright = new Quat { X = q.X, Y = Mirror * q.Y, Z = Mirror * q.Z, W = q.W };
            if (halfTurned) upright = HalfTurnAboutY(upright, -1);
            return zUp ? QuarterTurnAboutX(upright, 1) : upright;
        }

        /// <summary>Converts an angular velocity, which a mirror reverses.</summary>
        public Vector3 SpinToEngine(Vec spin) => ToEngine(spin) * (float)Mirror;

        /// <summary>Converts an angular velocity, which a mirror reverses.</summary>
        public Vec SpinFromEngine(Vector3 spin) => FromEngine(spin * (float)Mirror);

        /// <summary>Gives the level direction that a person with this heading faces.</summary>
        public Vector3 HeadingToEngine(double heading)
        {
            (double left, double ahead) = (Math.Sin(heading), Math.Cos(heading));
            return ToEngine(zUp ? new Vec { X = -left, Y = ahead } : new Vec { X = left, Z = ahead });
        }

        /// <summary>Gives the heading of a person who faces a direction.</summary>
        public double HeadingFromEngine(Vector3 facing)
        {
            Vec v = FromEngine(facing);
            return zUp ? Math.Atan2(-v.X, v.Y) : Math.Atan2(v.X, v.Z);
        }

        /// <summary>Follows a rotation with a half turn about the world's Y, in the direction of a sign.</summary>
        private static Quat HalfTurnAboutY(Quat q, double sign) => new Quat { X = sign * q.Z, Y = sign * q.W, Z = -sign * q.X, W = -sign * q.Y };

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
