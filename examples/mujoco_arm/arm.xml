<!-- A SCARA arm that hangs from the ceiling, its suction cup, three tables and six cubes. Lengths are in metres. -->
<mujoco model="sorting arm">
  <compiler angle="radian"/>
  <option timestep="0.004" integrator="implicitfast"/>
  <visual>
    <headlight ambient="0.55 0.55 0.55" diffuse="0.35 0.35 0.35" specular="0 0 0"/>
    <quality offsamples="4" numslices="16" numstacks="8"/>
  </visual>

  <default>
    <default class="link"><geom contype="0" conaffinity="0" rgba="0.95 0.62 0.26 1"/></default>
    <default class="steel"><geom contype="0" conaffinity="0" rgba="0.42 0.47 0.6 1"/></default>
    <default class="table"><geom type="box" size="0.14 0.11 0.05" rgba="0.85 0.74 0.58 1"/></default>
    <default class="red"><geom type="box" size="0.025 0.025 0.025" mass="0.04" rgba="0.86 0.2 0.24 1"/></default>
    <default class="blue"><geom type="box" size="0.025 0.025 0.025" mass="0.04" rgba="0.2 0.38 0.88 1"/></default>
  </default>

  <worldbody>
    <light directional="true" castshadow="false" pos="0.6 -0.5 2" dir="-0.3 0.4 -1" diffuse="0.35 0.35 0.35" specular="0 0 0"/>
    <!-- From behind the arm, so that its left is the viewer's. -->
    <camera name="behind" pos="0 -1.2 0.66" xyaxes="1 0 0 0 0.245 0.97" fovy="31"/>
    <geom type="plane" size="9 9 0.1" rgba="0.93 0.94 0.97 1"/>
    <geom type="plane" size="9 9 0.1" pos="0 1.6 0" zaxis="0 -1 0" rgba="0.93 0.94 0.97 1"/>
    <geom name="left" class="table" pos="-0.44 0.26 0.05"/>
    <geom name="middle" class="table" pos="0 0.48 0.05"/>
    <geom name="right" class="table" pos="0.44 0.26 0.05"/>

    <geom class="steel" type="cylinder" fromto="0 0 0.47 0 0 0.9" size="0.022"/>
    <body pos="0 0 0.5" gravcomp="1">
      <joint name="shoulder" axis="0 0 1"/>
      <geom class="link" type="capsule" fromto="0 0 0 0.35 0 0" size="0.026"/>
      <body pos="0.35 0 0" gravcomp="1">
        <joint name="elbow" axis="0 0 1"/>
        <geom class="steel" type="cylinder" size="0.032 0.035"/>
        <geom class="link" type="capsule" fromto="0 0 0 0.35 0 0" size="0.02"/>
        <body name="cup" pos="0.35 0 -0.24" gravcomp="1">
          <joint name="lift" type="slide" axis="0 0 1"/>
          <geom class="steel" type="cylinder" fromto="0 0 0.01 0 0 0.37" size="0.008"/>
          <geom name="cup" type="box" size="0.016 0.016 0.005" pos="0 0 0.005" rgba="0.15 0.17 0.25 1"/>
        </body>
      </body>
    </body>

    <body name="red 1" pos="-0.08 0.44 0.125"><freejoint/><geom class="red"/></body>
    <body name="blue 1" pos="0 0.44 0.125"><freejoint/><geom class="blue"/></body>
    <body name="red 2" pos="0.08 0.44 0.125"><freejoint/><geom class="red"/></body>
    <body name="blue 2" pos="-0.08 0.52 0.125"><freejoint/><geom class="blue"/></body>
    <body name="red 3" pos="0 0.52 0.125"><freejoint/><geom class="red"/></body>
    <body name="blue 3" pos="0.08 0.52 0.125"><freejoint/><geom class="blue"/></body>
  </worldbody>

  <!-- The suction. arm.py joins it to whichever cube the cup touches. -->
  <equality><weld name="suction" body1="cup" body2="red 1" active="false"/></equality>

  <actuator>
    <position joint="shoulder" kp="2000" dampratio="1"/>
    <position joint="elbow" kp="1000" dampratio="1"/>
    <position joint="lift" kp="2000" dampratio="1"/>
  </actuator>
</mujoco>
