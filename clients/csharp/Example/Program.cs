// Joins a server, and drives the car that it is given for 5 m. Its arguments are the address and the terrain file.
using System.Numerics;
using Motorpool;

using var terrain = Terrain.ParseTerrain(args[1], File.ReadAllBytes(args[1]), default);
using var client = new Client();
client.SetTerrain(terrain);
client.Connect(args[0]);

var axes = Axes.Godot(Up.ZUp);
var controls = new Controls();
controls.Steering.Input.Accelerate = 1;
for (float ahead = 0; ahead < 5; Thread.Sleep(16))
{
    Result<Frame> frame = client.Tick(controls);
    foreach (FrameEvent e in frame.Items(frame.Value.Events))
    {
        if (e.Kind == EventKind.Disconnected) throw new IOException(frame.String(frame.Disconnected(e).Message));
        if (e.Kind == EventKind.TerrainMismatch) throw new InvalidDataException("The terrain is not the server's.");
    }
    controls.Steering.Vehicle = frame.Value.Place.Vehicle;
    foreach (ref readonly DrawnVehicle drawn in frame.Items(frame.Value.Vehicles))
    {
        // A game moves its model to this position, and to axes.ToEngine(drawn.Rotation).
        Vector3 position = axes.ToEngine(drawn.Position);
        if (drawn.Vehicle == frame.Value.Prediction.Vehicle) ahead = -position.Z;
    }
}
Console.WriteLine("drove 5 m");
