namespace Motorpool.Tests;

/// <summary>Each shape of method carries its values both ways.</summary>
internal static class CallTests
{
    public static void Run()
    {
        LookUps();
        TerrainFromSpans();
    }

    private static void LookUps()
    {
        using Client client = Session.NewClient();
        Session.Play(client);
        Result<VehicleIds> list = client.ListVehicles();
        Check.That(list.Value.Vehicles.Count >= 100);
        foreach (VehicleId id in list.Items(list.Value.Vehicles))
        {
            Check.That(client.TryFindVehicle(id, out Result<Vehicle> vehicle) && vehicle.Value.Id == id);
        }
        VehicleId own = client.Poll().Value.Place.Vehicle;
        Check.That(client.TryFindModel(own, out Result<Model> model) && model.Items(model.Value.Wheels).Length == 4);
        Check.That(model.String(model.Value.Definition).StartsWith('{'));
        Check.That(!client.TryFindVehicle((VehicleId)99999, out _));
        Check.That(!client.TryFindAttachment(own, out _));
    }

    private static void TerrainFromSpans()
    {
        using var roof = Terrain.NewMesh([-9, 3, -9, 9, 3, -9, 0, 3, 9], [0, 1, 2], [new Surface { Id = 7 }], []);
        using var ground = Terrain.NewPlane(0, default);
        using var both = Terrain.NewUnion(ground, roof);
        Hit hit = both.CastAtTerrain(Up.YUp, new Cast { Origin = new Vec { Y = 5 }, Direction = new Vec { Y = -1 }, Reach = 10 });
        Check.That(hit.Found && hit.Surface == 7 && Math.Abs(hit.Distance - 2) < 1e-6);
    }
}
