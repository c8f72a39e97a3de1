<?xml version="1.0" ?>
<!DOCTYPE bulletml SYSTEM "bulletml.dtd">
<!-- Each element, and the corners of libbulletml's behaviour that a conversion could miss. -->
<bulletml type="vertical">

<action label="top1">
  <repeat><times>3 + $rank * 2</times><action>
    <fire><direction type="sequence">25</direction><speed type="sequence">0.25</speed><bullet/></fire>
    <wait>2.9</wait>
  </action></repeat>
  <repeat><times>0</times><action>
    <fireRef label="pair"><param>40</param></fireRef>
  </action></repeat>
  <changeDirection><direction type="absolute">90</direction><term>4</term></changeDirection>
  <changeSpeed><speed>0.5</speed><term>0</term></changeSpeed>
  <wait>10</wait>
  <fire><speed type="sequence">1</speed><bulletRef label="drifter"><param>$rand * 2</param></bulletRef></fire>
</action>

<action label="top2">
  <wait>5</wait>
  <actionRef label="again"><param>10</param></actionRef>
</action>

<action label="again">
  <fire><direction type="relative">$1</direction><bulletRef label="staged"/></fire>
  <wait>50</wait>
  <actionRef label="again"><param>$1 + 10</param></actionRef>
</action>

<fire label="pair">
  <direction type="absolute">180 - $1</direction>
  <bullet><direction type="sequence">5</direction><speed>$2 + 1</speed></bullet>
</fire>

<bullet label="drifter">
  <speed type="sequence">$1</speed>
  <action>
    <accel><horizontal>$1</horizontal><vertical type="sequence">-0.1</vertical><term>10</term></accel>
    <changeSpeed><speed type="sequence">-0.05</speed><term>20</term></changeSpeed>
    <wait>20</wait>
    <vanish/>
    <fire><direction>-10</direction><speed type="relative">1</speed><bullet/></fire>
  </action>
</bullet>

<bullet label="staged">
  <action><changeDirection><direction type="sequence">3</direction><term>12</term></changeDirection></action>
  <action><wait>6</wait><fire><direction type="relative">90</direction><bullet/></fire><wait>3</wait></action>
  <action><changeDirection><direction>0</direction><term>9</term></changeDirection><wait>5</wait><fire><direction type="relative">0</direction><bullet/></fire></action>
</bullet>

</bulletml>
