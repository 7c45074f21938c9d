package borders_test
import ("testing";"fmt";"time"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)
func TestTmp(t *testing.T){
 for _, cfg := range []struct{z0 float64; d,w string}{{-800,"south","south"},{-800,"far","north"},{0,"south","south"},{0,"south","north"},{0,"far","south"},{0,"far","far"}} {
  c:=newCluster(t); z0:=cfg.z0
  car := c.south.Create(racer(c.south, vehicles.ModeClient, geom.V(0,0,z0-330)))
  d:=c.seat(homes[cfg.d](c),1,car,0)
  w:=&watcher{client:c.join(homes[cfg.w](c),2,geom.V(20,0,z0+40)),last: map[core.VehicleID]replica.Drawn{}}
  launch(c,d,car,vehicles.ModeClient)
  c.until("", func() bool { return c.south.Get(car).Position.Z > z0-80 })
  fmt.Println(cfg)
  for range 3*time.Second/frame/6 { w.worstJump=0; for range 6 {c.Step(); w.look(c,car)}; fmt.Printf("%.0f:%.1f ", w.last[car].Position.Z-z0, w.worstJump*100)}
  fmt.Println()
 }
}
